// What a sandbox holds, and its limits. Code outside this folder includes sandbox.h.
#ifndef MD25_SANDBOX_SANDBOX_STATE_H
#define MD25_SANDBOX_SANDBOX_STATE_H

#include "sandbox/lua_build.h"
#include "sandbox/spare_blocks.h"
#include "sandbox/stopwatch.h"

enum {
  TICK_BUDGET = 1000000,  // instructions for an actor's tick
  LOAD_BUDGET = 10000000, // for running a file and all that it requires
  MAX_STRING_BYTES = 4096,
  MAX_LUA_MIB = 64,
  MAX_CALL_DEPTH = 1000,
  MAX_VARARGS = 8000,
  MAX_SOURCES = 256,
  MAX_REPORTS = 64,
};

typedef enum limit {
  LIMIT_NONE,
  LIMIT_WORK,
  LIMIT_PATTERN, // LIMIT_WORK, reached while matching
  LIMIT_TIME,
  LIMIT_MEMORY,
  LIMIT_STRING,
  LIMIT_DEPTH,
  LIMIT_VARARGS,
  LIMIT_COLLISIONS,
} limit;

// A file that has been loaded. Lua knows it as "[N]", so no path is cut short or seen by a rule.
typedef struct source {
  char *path, *text;
  bool stock;   // compiled in, and not from the host
  bool shared;  // one of the modules that the stock rules have in common
  bool running; // its top level has begun and not ended
} source;

typedef struct sandbox {
  const md25_host *host;
  lua_State *lua;
  place subject; // what to blame when no line is known
  void *owner;   // for the bindings to find their data from a lua_State

  size_t bytes_used, bytes_allowed;
  size_t string_overhead; // the bytes that Lua allocates for a string beyond its length
  spare_blocks spares;    // not counted in `bytes_used`

  // Of the call in progress, or the last.
  int64_t budget, work_left; // in instructions
  limit exceeded;            // once set, no pcall can catch an error
  stopwatch *watch;          // `step_watch` for a tick, and otherwise `call_watch`
  bool has_sorted_keys;      // the registry holds lists of keys, for `pairs` and `next`
  stopwatch step_watch, call_watch;

  bool had_effect;  // since it was cleared, a rule has printed, raised a cue or used math.random
  bool muted;       // print says nothing
  uint64_t *random; // the stream that math.random draws from
  uint64_t random_at_load;

  source sources[MAX_SOURCES];
  int source_count;
  int64_t require_count;          // how often a file has been required, loaded or not
  uint64_t reported[MAX_REPORTS]; // hashes of the messages that have been reported
  place failed_at[MAX_REPORTS];   // where each was, if it was an error
  int report_count;
} sandbox;

static inline sandbox *sandbox_of(lua_State *L) {
  return *(sandbox **)lua_getextraspace(L);
}

#endif
