// Bending a player to look up and down. The spine takes part of the pitch, and the neck and the
// shoulders the rest, so that the head and the weapon turn by all of it. The waist stays put.
#ifndef ENGINE_SPLIT_AIM_H
#define ENGINE_SPLIT_AIM_H

#include "split/arms.h"
#include "split/bent_pose.h"

// How much each point follows each joint, from 0 to 1.
typedef struct aim_rig {
  const anatomy *biped; // must outlive the rig
  arms limbs;
  float *spine, *head, *hair, *arms[STANCES];
  float *stoop; // in place of `spine` when looking down
} aim_rig;

typedef struct aim {
  float pitch; // degrees; positive looks down
  stance in;
  bool arms_lowered; // the arms and the weapon turn with the chest, and no further
} aim;

// `weapon` may be NULL.
aim_rig aim_rig_build(const anatomy *biped, const welded_mesh *weapon);
void aim_rig_free(aim_rig *self);

void aim_body(const aim_rig *self, aim wanted, bent_pose *body);
void aim_weapon(const aim_rig *self, aim wanted, bent_pose *weapon);

#endif
