// A Lua state for strangers' code: limited in time and memory, and the same on every run.
#ifndef MD25_SANDBOX_SANDBOX_H
#define MD25_SANDBOX_SANDBOX_H

#include "base/arena.h"
#include "sandbox/limits.h"
#include "sandbox/unknown_names.h"

// `box` must not move while it is open. Returns false after reporting an error; close it anyway.
bool mdi_sandbox_open(sandbox *box, const md25_host *host, place subject);
void mdi_sandbox_close(sandbox *box);

// Calls a function under the limits, with `context` as a light userdata for its one argument.
// Returns false if it failed, after reporting why, unless that has been reported before.
bool mdi_sandbox_call(sandbox *box, lua_CFunction function, void *context, int64_t budget);

// Makes such a call for one actor's tick. All the ticks of a step share one time limit, so call
// mdi_sandbox_begin_step before the first.
bool mdi_sandbox_tick(sandbox *box, lua_CFunction function, void *context);

static inline void mdi_sandbox_begin_step(sandbox *box, int actor_count) {
  mdi_stopwatch_begin_step(&box->step_watch, actor_count);
}

// Memory from an arena. Each raises an error if there is none.
void *mdi_keep_array(lua_State *L, arena *memory, int count, size_t item_size);
char *mdi_keep_string(lua_State *L, arena *memory, const char *text);

#endif
