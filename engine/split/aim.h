// Bending a player to look up and down. The spine takes part of the pitch, and the neck and the
// shoulders the rest, so that the head and the weapon turn by all of it. The waist stays put.
#ifndef ENGINE_SPLIT_AIM_H
#define ENGINE_SPLIT_AIM_H

#include "split/arms.h"
#include "split/posture.h"

// How much each point follows each joint, from 0 to 1.
typedef struct aim_rig {
  const anatomy *posed_actor; // must outlive the rig
  arms limbs;
  float *spine, *head, *hair, *arms[STANCES];
  float *stoop; // in place of `spine` when looking down
} aim_rig;

typedef struct aim {
  float pitch; // degrees; positive looks down
  stance in;
  bool at_ease; // the arms and what they hold only ride on the chest
} aim;

// `weapon` may be NULL.
aim_rig aim_rig_build(const anatomy *posed_actor, const model *weapon);
void aim_rig_free(aim_rig *self);

void aim_body(const aim_rig *self, aim wanted, posture *body);
void aim_weapon(const aim_rig *self, aim wanted, posture *weapon);

#endif
