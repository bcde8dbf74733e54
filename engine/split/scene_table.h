// The scenes of a split player, and how each of their poses is made from a classic one.
#ifndef ENGINE_SPLIT_SCENES_H
#define ENGINE_SPLIT_SCENES_H

#include "bake/bundle.h"
#include "split/aim.h"

// The head and the weapons have the torso's poses.
typedef enum half { HALF_LOWER, HALF_UPPER } half;

typedef struct recipe {
  int source; // the classic pose
  bool whole; // it is kept as it is
  aim bend;
  char name[16];
} recipe;

// One for each pose of a half, in order. The owner frees `items`.
typedef struct recipes {
  recipe *items;
  int count;
} recipes;

recipes scenes_recipes(half which, const aim_rig *rig);
buffer scenes_sidecar(half which, const anatomy *posed_actor);

#endif
