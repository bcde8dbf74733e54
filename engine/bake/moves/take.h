// A take is a motion held as many close poses, to be changed pose by pose and then thinned into a
// move.
#ifndef ENGINE_TAKE_H
#define ENGINE_TAKE_H

#include "bake/moves/body_points.h"
#include "bake/moves/moves.h"

typedef struct take {
  const rig *body;
  gltf_pose *poses; // evenly spaced, from its start to its end, both included
  int count;        // at least 2
  float seconds;
  bool loops; // its last pose is its first again
} take;

// Each pose is the rest pose.
take take_create(const rig *body, float seconds, bool loops);
take take_copy(const take *from);
void take_free(take *self);

// A phase runs from 0 at the start to 1 at the end. A loop's wraps round.
float take_phase(const take *self, int pose);
void take_pose(const take *self, float phase, gltf_pose *pose);

// Takes out the hips' steady travel over the ground, and returns it.
vec3s take_hold_in_place(take *self);

// Makes a loop of it, by easing its end into its start.
void take_close(take *self);

// A move of one row, with the fewest poses whose blended vertices stay near the take's. For
// MOVE_LEGS the torso's vertices do not count.
move take_thin(const take *self, body_points *points, move_half half, int most_poses);

// The same with a given number of poses. A single pose is the first.
move take_sample(const take *self, move_half half, int count);

#endif
