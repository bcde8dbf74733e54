// The scenes of a split player, and how each of their poses is made from a classic one.
#ifndef ENGINE_SPLIT_SCENE_TABLE_H
#define ENGINE_SPLIT_SCENE_TABLE_H

#include "split/bend/aim.h"
#include "write/player_files.h"

typedef struct pose_plan {
  int source; // the classic pose
  int last;   // that in which its scene ends
  bool whole; // a whole-body pose, which is copied unchanged
  aim bend;
  char name[16];
} pose_plan;

// One for each pose of a half, in order. The owner frees `items`.
typedef struct pose_plans {
  pose_plan *items;
  int count;
} pose_plans;

pose_plans scene_table_poses(half which, const aim_rig *rig);
buffer scene_table_sidecar(half which, const anatomy *biped);

#endif
