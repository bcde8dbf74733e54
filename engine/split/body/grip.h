// Where a player holds a weapon. The two are separate models, so only their poses can tell.
#ifndef ENGINE_SPLIT_GRIP_H
#define ENGINE_SPLIT_GRIP_H

#include "split/body/anatomy.h"

typedef enum stance { STANCE_STANDING, STANCE_CROUCHED, STANCES } stance;

// The weapons that can be seen, the default first.
typedef struct armoury {
  const welded_mesh **weapons;
  int count;
} armoury;

// A player whose gun is part of its body often has a speck for a weapon, to keep Quake 2 from
// showing the stock one.
bool grip_is_visible(const anatomy *biped, const welded_mesh *weapon);

// How far a place is from the weapon's edges in a pose.
float grip_gap(const welded_mesh *weapon, int pose, vec3s place);

typedef struct drift_sample {
  const int *poses;
  int pose_count;
  int marks; // how many of the weapon's points to measure from
} drift_sample;

// How much a body's point moves against the weapon: the mean change in its distances from the
// marks, between `pose` and those of the sample.
float grip_drift(const welded_mesh *body, int point, const welded_mesh *weapon, int pose,
                 const drift_sample *sample);

// Whether, in a pose, the weapon touches neither the body nor the floor.
bool grip_is_in_mid_air(const anatomy *biped, const welded_mesh *weapon, int pose);

// The body's point that carries the weapon: it is near it in `pose`, and keeps its place on it as
// the player moves. It may be on a hand, a shoulder or anything else.
int grip_find_holder(const anatomy *biped, const welded_mesh *weapon, int pose);

// A weapon that was made for another player may touch only a knee, and would hang in the air once
// it turned. This move brings it as near to its holder as it was to the body. It is zero for one
// that is held.
vec3s grip_pull(const anatomy *biped, const welded_mesh *weapon, int pose, int holder);

// Adds every point that the weapon is fixed to, as a pack is to both shoulders.
void grip_add_mounts(const anatomy *biped, const welded_mesh *weapon, int pose, point_set *mounts);

#endif
