// Finding a player's arms by how they move, and which of them aim.
#ifndef ENGINE_SPLIT_ARMS_H
#define ENGINE_SPLIT_ARMS_H

#include "split/anatomy.h"

typedef enum stance { STANCE_STANDING, STANCE_CROUCHED, STANCES } stance;

typedef struct arm {
  point_set limb;
  point_set shoulder; // the points of the torso that border on it
  bool aims[STANCES]; // otherwise it hangs from the chest
} arm;

// If there are any, at least one aims in each stance.
typedef struct arms {
  arm items[2];
  int count;
  int aim_pose[STANCES]; // the classic pose in which the weapon is held out to fire
} arms;

// `weapon` may be NULL.
arms arms_find(const anatomy *biped, const welded_mesh *weapon);
void arms_free(arms *self);

#endif
