// Cycles of two steps: finding one in a clip, measuring it, lengthening it, and making one.
//
// A heading is the way of travel, in radians to the left of forwards.
#ifndef ENGINE_STEPS_H
#define ENGINE_STEPS_H

#include "bake/legs/stances.h"

// The phases between which a take goes through one cycle: 0 and 1, unless it has several.
void steps_find_cycle(const take *motion, float heading, float *start, float *end);

typedef struct step_measure {
  float distance;  // over the ground in a cycle, in units; 0 if the feet do not step
  float heading;   // as the feet show it
  int landings[2]; // by body_side, the pose in which each foot comes down
} step_measure;

// `heading` is what the cycle is meant to have.
step_measure steps_measure(leg_work *work, const move *cycle, float heading);

// Makes a run cover some times more ground, in the same time. The feet pass more quickly while they
// are down, and stay longer in the air.
void steps_lengthen(take *cycle, float heading, float times);

// Turns the way that a pose is stepping. The hips turn by a part of the angle, and the legs by the
// rest.
void steps_turn(const rig *body, gltf_pose *pose, float angle);

// Lengths are shares of the leg's.
typedef struct step_style {
  int poses;
  float seconds;
  float contact; // the most of the cycle for which a foot is down
  float reach;   // how far ahead of the hip a foot lands
  float lift;    // how high it swings
  float bounce;  // how far the hips rise between steps; negative in a walk
  bool crouched;
} step_style;

// A cycle forwards, with its speed, which covers `distance` if the legs allow. The left foot lands
// in its first pose. All but the legs moves as in `over`, a loop, unless that is NULL.
move steps_make(leg_work *work, const step_style *style, float distance, const take *over);

#endif
