#include "actor/previous_step.h"

#include "pose/pose.h"

// Seconds. A host may work out the last step's time in another way, and be out by a rounding error.
static const double same_time = 1e-9;

void mdi_keep_previous_step(actor *a, double now) {
  if (!a->started || now < a->last_tick) {
    forget_previous_step(a);
  } else if (now > a->last_tick) { // a second step at one time only amends the first
    set_previous_step(a, a->last_tick);
  }
}

step_pair mdi_last_two_steps(const actor *a) {
  if (!has_previous_step(a)) return (step_pair){&a->anim, &a->anim, a->last_tick, a->last_tick};
  return (step_pair){&a->previous_anim, &a->anim, a->previous_tick, a->last_tick};
}

bool mdi_pose_actor(const actor *a, double host_time, md25_view view, md25_pose *pose) {
  double time = actor_time(&a->anim, host_time);
  if (!has_previous_step(a) || !(time < a->last_tick - same_time))
    return mdi_make_pose(&a->anim, host_time, view, pose);
  anim_storage storage;
  step_pair steps = mdi_last_two_steps(a);
  anim_state shown = mdi_interpolate(&steps, time, &storage);
  return mdi_make_pose(&shown, host_time, view, pose);
}
