#include "actor/clock.h"

#include <math.h>

// Seconds.
static const double longest_replay = 1;
static const double time_across_a_jump =
    0.001; // not 0, as rules may divide by the time that passes

void mdi_signal(actor *a, int input_index, double host_time) {
  a->inputs[input_index].count++;
  a->inputs[input_index].number = actor_time(&a->anim, host_time);
  a->signalled[input_index / 64] |= input_bit(input_index);
}

// Events since the last step were converted before the jump was known. One that is no later than
// this step must be on the host's new clock; any other is on its old one.
static void move_new_events(actor *a, double before_jump, double after_jump) {
  for (int i = 0; i < a->program->context.input_count; i++) {
    if (!(a->signalled[i / 64] & input_bit(i))) continue;
    double *time = &a->inputs[i].number;
    *time = *time <= before_jump ? after_jump - (before_jump - *time) : fmin(*time, after_jump);
  }
}

double mdi_advance_clock(actor *a, double host_time, bool is_replaying) {
  double now = actor_time(&a->anim, host_time);
  if (a->started && now < a->last_tick - (is_replaying ? longest_replay : 0)) {
    double before_jump = now;
    a->anim.clock_offset = fmin(a->last_tick + time_across_a_jump - host_time, LARGEST_NUMBER);
    now = actor_time(&a->anim, host_time);
    move_new_events(a, before_jump, now);
  }
  memset(a->signalled, 0, sizeof a->signalled);
  return now;
}
