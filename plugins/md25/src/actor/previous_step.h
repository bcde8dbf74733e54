// An actor keeps its animation as the step before the last left it, so that poses between the two
// can be interpolated, and an actor that is stepped slowly still turns smoothly.
#ifndef MD25_ACTOR_PREVIOUS_STEP_H
#define MD25_ACTOR_PREVIOUS_STEP_H

#include "actor/actor.h"
#include "pose/interpolate.h"

#include <math.h>

static inline bool has_previous_step(const actor *a) {
  return a->previous_tick < a->last_tick;
}

static inline void forget_previous_step(actor *a) {
  a->previous_tick = HUGE_VAL;
}

// Makes the animation as it is now the previous step's, at a time on the actor's clock.
static inline void set_previous_step(actor *a, double time) {
  if (!a->unchanged) mdi_copy_anim_state(&a->previous_anim, &a->anim);
  a->unchanged = true;
  a->previous_tick = time;
}

// Call it before each tick, run or skipped, with that tick's time on the actor's clock.
void mdi_keep_previous_step(actor *a, double now);

// With no previous step, both are the last.
step_pair mdi_last_two_steps(const actor *a);

// Returns false if the time or the view is out of range.
bool mdi_pose_actor(const actor *a, double host_time, md25_view view, md25_pose *pose);

#endif
