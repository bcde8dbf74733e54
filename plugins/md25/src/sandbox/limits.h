// Stops rules at their limits of instructions, time, memory and depth.
#ifndef MD25_SANDBOX_LIMITS_H
#define MD25_SANDBOX_LIMITS_H

#include "sandbox/errors.h"

void mdi_charge_and_check(lua_State *L, double instructions);

// Counts work that C does for a rule, in a loop with no small bound. Raises an error at a limit.
static inline void mdi_charge(lua_State *L, double instructions) {
  sandbox *box = sandbox_of(L);
  if (instructions >= 0 && instructions < (double)box->work_left && box->exceeded == LIMIT_NONE &&
      count_without_reading(box->watch, (int64_t)instructions)) {
    box->work_left -= (int64_t)instructions;
  } else {
    mdi_charge_and_check(L, instructions);
  }
}

// Raises an error that no pcall can catch.
_Noreturn void mdi_exceed(lua_State *L, limit which);

// Whether too little memory is free to go on, as the collector would run all the time. Ask after a
// full collection.
static inline bool has_little_room(const sandbox *box) {
  return box->bytes_used > box->bytes_allowed / 8 * 7;
}

// ---- For this folder ---------------------------------------------------------------------------

// The lua_Alloc of a sandbox, which is its `user`.
void *mdi_allocate_for_lua(void *user, void *block, size_t old_size, size_t size);

// Learns how this Lua stores a string, so that the limit on their length is exact on any machine.
void mdi_measure_strings(lua_State *L);

// A call's limits begin, and are checked once more as it ends, since it may be too short for the
// hook to run. The second raises an error at a limit.
void mdi_begin_limits(sandbox *box, int64_t budget, stopwatch *watch);
void mdi_check_limits_at_end(lua_State *L);

// Counts work, such as compiling, against the time limit alone. Raises an error at any limit.
void mdi_check_time(lua_State *L, int64_t instructions);

// Writes which limit was exceeded, and what to try.
void mdi_describe_limit(const sandbox *box, char text[MAX_MESSAGE]);

#endif
