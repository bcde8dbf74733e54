#include "actor/clock.h"

#include <math.h>

static const double longest_replay = 1; // seconds

// Seconds. It is not 0, as rules may divide by the time that passes.
static const double time_across_a_jump = 0.001;

bool mdi_signal(actor *a, int input_index, double host_time) {
  input_value *event = &a->inputs[input_index];
  uint64_t *signalled = &a->signalled[input_index / 64];
  happening added = {event->number, input_index, (*signalled & input_bit(input_index)) != 0};
  if (!mdi_add_happening(&a->happenings, a->program->context.box.host, added)) return false;
  event->count++;
  event->number = actor_time(&a->anim, host_time);
  *signalled |= input_bit(input_index);
  a->sleep.state_hash = 0; // a tick in which an event is fresh is no guide to the next
  return true;
}

// An event since the last step was converted before the jump was known. It is taken to be on
// whichever of the host's clocks, old or new, it is nearer to. One on the old clock has happened.
static void move_event(const actor *a, double *time, double before_jump, double after_jump) {
  double halfway = (before_jump + a->last_tick) / 2;
  *time = *time < halfway ? after_jump - (before_jump - *time) : fmin(*time, after_jump);
  *time = fmin(*time, LARGEST_NUMBER);
}

static void move_new_events(actor *a, double before_jump, double after_jump) {
  for (int i = 0; i < a->program->context.input_count; i++) {
    if (a->signalled[i / 64] & input_bit(i))
      move_event(a, &a->inputs[i].number, before_jump, after_jump);
  }
  happening *items = happenings_in(&a->happenings);
  for (int i = 0; i < a->happenings.count; i++) {
    if (items[i].since_step) move_event(a, &items[i].replaced, before_jump, after_jump);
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
  for (int i = 0; i < a->happenings.count; i++) happenings_in(&a->happenings)[i].since_step = false;
  return now;
}
