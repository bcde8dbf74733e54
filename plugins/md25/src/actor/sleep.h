// Works out when an actor's rules need not run.
//
// A tick is calm if it changed no field, had no effect outside the actor, and would have done the
// same at any time up to some later one. After two calm ticks that leave the same state, each
// further tick would repeat them, until that time or until an input that they read changes.
#ifndef MD25_ACTOR_SLEEP_H
#define MD25_ACTOR_SLEEP_H

#include "sandbox/sandbox.h"

typedef struct rest {
  double until;        // the rules need not run before this; minus infinity while they must
  uint64_t reads;      // the inputs that they read, when that was last noted
  uint64_t state_hash; // after the last tick, if that was calm; otherwise 0
  uint8_t busy_ticks;  // how many more to run before noting reads again, unless inputs settle
  bool stirred;        // an input in `reads` has changed since the last tick
  bool restless;       // the last tick that noted its reads depended on the time
  bool skipped;        // the world may have stepped since actor.last_tick
} rest;

// Inputs share bits when there are many, which can only wake an actor needlessly.
static inline uint64_t input_bit(int index) {
  return (uint64_t)1 << index % 64;
}

// Noting what a tick reads slows it, so that is done seldom unless the actor may be about to sleep.
// Returns whether to, and readies `reads` if so.
bool mdi_begin_noting(rest *r);

// Of the plain data on top of the stack, which is popped. Never 0. Allocates nothing.
uint64_t mdi_hash_state(lua_State *L);

#endif
