// Decides when an actor falls asleep and when it wakes. While it sleeps its rules do not run, but
// its scenes play on and their cues still come, so no result changes.
//
// A tick is idle if it changed no slot or field, had no effect outside the actor, and did not
// depend on the time. After two idle ticks that leave the same state, each further tick would
// repeat them. So the actor sleeps until an input that they read changes, or a one-shot is due to
// end. One is enough if only machines ran in it, and they called no function and did not move on.
//
// The layers below only report what a tick did: sandbox.had_effect, mixer.valid_until and the
// running_tick.
#ifndef MD25_ACTOR_SLEEP_H
#define MD25_ACTOR_SLEEP_H

#include "actor/program.h"

#include <math.h>

typedef struct sleep_state {
  double wake_time;        // seconds; minus infinity while the actor is awake
  uint64_t inputs_read;    // by input_bit, in the last tick whose reads were tracked
  uint64_t inputs_tested;  // those of which it mattered only whether they were 0
  uint64_t state_hash;     // after the last tick, if that was idle; otherwise 0
  uint8_t untracked_ticks; // how many more a busy actor runs before its reads are tracked again
  bool input_changed;      // in a way that mattered, since the last tick
  bool uses_time;          // the last tick whose reads were tracked depended on the time
} sleep_state;

// Makes the actor's rules run on the next step.
static inline void mdi_wake(sleep_state *sleep) {
  sleep->wake_time = -HUGE_VAL;
  sleep->state_hash = 0;
}

// Wakes the actor if a change to that input matters to its rules, and returns whether it does.
// `flips` says that a number has become 0, or has ceased to be.
static inline bool wake_for_input(sleep_state *sleep, int input_index, bool flips) {
  uint64_t wakers = sleep->inputs_read | (flips ? sleep->inputs_tested : 0);
  if (!(wakers & input_bit(input_index))) return false;
  sleep->input_changed = true;
  mdi_wake(sleep);
  return true;
}

// Whether the actor's tick at `now` can be skipped.
bool mdi_is_asleep(const sleep_state *sleep, program *rules, double now);

// Call it before each tick. Returns whether to track what the tick reads.
bool mdi_sleep_before_tick(sleep_state *sleep, program *rules);

// Call it after a tracked tick that succeeded, with the parts as the tick found them. It pops the
// actor's state.
void mdi_fall_asleep_if_idle(sleep_state *sleep, program *rules, const part_state *before);

#endif
