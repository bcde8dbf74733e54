// Finding a player's arms by how they move, and which of them aim.
#ifndef ENGINE_SPLIT_ARMS_H
#define ENGINE_SPLIT_ARMS_H

#include "split/aiming_arms.h"
#include "split/body/grip.h"

// Anything that swings against the chest: an arm, but also a wing or a pack.
typedef struct arm {
  point_set limb;
  point_set shoulder; // the points that border on it
  bool aims[STANCES]; // otherwise it hangs from the chest
  bool stiff;         // it aims in some stance, or is carried whole by the chest
} arm;

typedef struct arms {
  arm *items;
  int count;
  int aim_pose[STANCES];         // the classic pose in which the weapon is held out to fire
  float *capes;                  // from capes_find. No arm has a point of one
  point_set holders;             // of every weapon, in each stance
  bool has_mounted_gun[STANCES]; // some weapon is on the trunk or the head, and on no arm
} arms;

arms arms_find(const anatomy *biped, const armoury *held, aiming_arms wanted);
void arms_free(arms *self);

// Which of them aim. It is never AIM_WITH_GUESS.
aiming_arms arms_aiming(const arms *self, const anatomy *biped, stance in);

#endif
