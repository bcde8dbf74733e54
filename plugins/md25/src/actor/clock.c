#include "actor/clock.h"

#include <math.h>

static const double longest_replay = 1; // seconds

// Seconds. It is not 0, as rules may divide by the time that passes.
static const double time_across_a_jump = 0.001;

void mdi_signal(actor *a, int input_index, double host_time) {
  a->inputs[input_index].count++;
  a->inputs[input_index].number = actor_time(&a->anim, host_time);
  a->signalled[input_index / 64] |= input_bit(input_index);
}

// Events since the last step were converted before the jump was known. Each is taken to be on
// whichever of the host's clocks, old or new, it is nearer to. One on the old clock has happened.
static void move_new_events(actor *a, double before_jump, double after_jump) {
  double halfway = (before_jump + a->last_tick) / 2;
  for (int i = 0; i < a->program->context.input_count; i++) {
    if (!(a->signalled[i / 64] & input_bit(i))) continue;
    double *time = &a->inputs[i].number;
    *time = *time < halfway ? after_jump - (before_jump - *time) : fmin(*time, after_jump);
    *time = fmin(*time, LARGEST_NUMBER);
  }
}

double mdi_advance_clock(actor *a, double host_time, bool is_replaying) {
  double now = actor_time(&a->anim, host_time);
  if (now < a->last_tick - (is_replaying ? longest_replay : 0)) {
    double before_jump = now;
    if (a->started)
      a->anim.clock_offset = fmin(a->last_tick + time_across_a_jump - host_time, LARGEST_NUMBER);
    now = actor_time(&a->anim, host_time);
    move_new_events(a, before_jump, now);
  }
  memset(a->signalled, 0, sizeof a->signalled);
  return now;
}
