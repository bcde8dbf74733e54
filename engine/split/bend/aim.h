// Bending a player to look up and down. The spine takes part of the pitch, and the neck and the
// shoulders the rest, so that the head and the weapon turn by all of it. The waist stays put.
#ifndef ENGINE_SPLIT_AIM_H
#define ENGINE_SPLIT_AIM_H

#include "split/bend/aim_weights.h"
#include "split/bend/bent_pose.h"

typedef struct aim_rig {
  const anatomy *biped; // must outlive the rig
  arms limbs;
  aim_weights weights;
  float spine_share[STANCES]; // of the pitch

  // What puts the attack's weapon on target: a turn of the arms, or radians more of pitch.
  versors raise[STANCES];
  float lean[STANCES];
} aim_rig;

typedef enum arm_use {
  ARMS_FOLLOWING, // they and the weapon turn by the pitch
  ARMS_ON_TARGET, // and by what makes the weapon point along the view, in an attack's poses
  ARMS_LOWERED    // they turn with the chest, and no further
} arm_use;

typedef struct aim {
  float pitch; // degrees; positive looks down
  stance in;
  arm_use arms;
} aim;

aim_rig aim_rig_build(const anatomy *biped, const armoury *held, aiming_arms wanted);
void aim_rig_free(aim_rig *self);

void aim_body(const aim_rig *self, aim wanted, bent_pose *body);

// Turns a weapon, and takes it to wherever its holder, a point of the bent body, has gone.
void aim_weapon(const aim_rig *self, aim wanted, const bent_pose *body, int holder,
                bent_pose *weapon);

#endif
