// Decides when an actor falls asleep and when it wakes. While it sleeps its rules do not run, but
// its scenes play on and their cues still come, so no result changes.
//
// A tick is idle if it changed no slot or field, had no effect outside the actor, and did not
// depend on the time. After two idle ticks that leave the same state, each further tick would
// repeat them. So the actor sleeps until an input that they read changes, or a one-shot is due to
// end.
//
// The layers below only report what a tick did: sandbox.had_effect, mixer.valid_until and
// running_tick.inputs_read.
#ifndef MD25_ACTOR_SLEEP_H
#define MD25_ACTOR_SLEEP_H

#include "actor/program.h"

typedef struct sleep_state {
  double wake_time;        // seconds; minus infinity while the actor is awake
  uint64_t inputs_read;    // by input_bit, in the last tick whose reads were tracked
  uint64_t state_hash;     // after the last tick, if that was idle; otherwise 0
  uint8_t untracked_ticks; // how many more a busy actor runs before its reads are tracked again
  bool input_changed;      // one in `inputs_read` has, since the last tick
  bool uses_time;          // the last tick whose reads were tracked depended on the time
} sleep_state;

// Makes the actor's rules run on the next step.
void mdi_wake(sleep_state *sleep);

// Wakes the actor if its rules read that input. Returns whether they do.
bool mdi_wake_for_input(sleep_state *sleep, int input_index);

// Whether the actor's tick at `now` can be skipped.
bool mdi_is_asleep(const sleep_state *sleep, program *rules, double now);

// Call it before each tick. Returns whether to track what the tick reads.
bool mdi_sleep_before_tick(sleep_state *sleep, program *rules);

// Call it after a tracked tick that succeeded, with the parts as the tick found them. It pops the
// actor's state.
void mdi_fall_asleep_if_idle(sleep_state *sleep, program *rules, const part_state *before);

#endif
