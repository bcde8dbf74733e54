// A Lua state for strangers' code: limited in time and memory, and the same on every run.
#ifndef MD25_SANDBOX_SANDBOX_H
#define MD25_SANDBOX_SANDBOX_H

#include "base/arena.h"
#include "base/text.h"
#include "sandbox/pricing.h"

#include <lauxlib.h>
#include <lua.h>
#include <string.h>

enum {
  TICK_BUDGET = 1000000,  // instructions for an actor's tick
  LOAD_BUDGET = 10000000, // for running a file and all that it requires
  MAX_STRING_BYTES = 4096,
  MAX_LUA_MIB = 64,
  MAX_CALL_DEPTH = 1000,
  MAX_SOURCES = 256,
  MAX_REPORTS = 64,
};

typedef enum limit { LIMIT_NONE, LIMIT_WORK, LIMIT_MEMORY, LIMIT_STRING, LIMIT_DEPTH } limit;

// A file that has been loaded. Lua knows it as "[N]", so no path is cut short or seen by a rule.
typedef struct source {
  char *path, *text;
  bool stock;   // compiled in, and not from the host
  bool running; // its top level has begun and not ended
} source;

typedef struct sandbox {
  const md25_host *host;
  lua_State *lua;
  place subject; // what to blame when no line is known
  void *owner;
  size_t bytes_used, bytes_allowed;
  int64_t budget, work_left; // of the current call, in instructions
  int64_t call_count;
  pricing prices;
  limit exceeded;   // once set, no pcall can catch an error
  bool had_effect;  // since this was cleared, something has printed, raised a cue or drawn a random
                    // number
  bool muted;       // print says nothing
  uint64_t *random; // the stream that math.random draws from
  uint64_t random_at_load;
  source sources[MAX_SOURCES];
  int source_count;
  uint64_t reported[MAX_REPORTS]; // hashes of what has been said already
  int report_count;
} sandbox;

static inline sandbox *sandbox_of(lua_State *L) {
  return *(sandbox **)lua_getextraspace(L);
}

// `box` must not move while it is open. Returns false after reporting an error; close it anyway.
bool mdi_sandbox_open(sandbox *box, const md25_host *host, place subject);
void mdi_sandbox_close(sandbox *box);

// Calls a function under the limits, with `context` as a light userdata for its one argument.
// Returns false if it failed, after reporting why, unless that has been reported before.
bool mdi_sandbox_call(sandbox *box, lua_CFunction function, void *context, int64_t budget);

// Ask after a collection. With less room than this, the next would come too soon.
static inline bool has_little_room(const sandbox *box) {
  return box->bytes_used > box->bytes_allowed / 8 * 7;
}

// Counts work that C does for a rule. Raises an error if that passes a limit.
void mdi_charge(lua_State *L, double instructions);

// Counts comparing a name with so many others. An ordinary search is too short to count.
static inline void charge_for_search(lua_State *L, const char *name, int others) {
  enum { FREE_BYTES = 128, BYTES_AN_INSTRUCTION = 4 };
  size_t bytes = name ? (strlen(name) + 1) * (size_t)others : 0;
  if (bytes > FREE_BYTES) mdi_charge(L, (double)bytes / BYTES_AN_INSTRUCTION);
}

_Noreturn void mdi_exceed(lua_State *L, limit which);

// Raises the value on top of the stack.
_Noreturn void mdi_rethrow(lua_State *L);

// A message handler that puts the running line before a message that has none.
int mdi_locate_error(lua_State *L);

// Raises an error at the calling line. The format is lua_pushfstring's.
_Noreturn void mdi_raise(lua_State *L, const char *format, ...);

// Raises an error at a line of a source, by its index; line 0 is the whole file.
_Noreturn void mdi_raise_at(lua_State *L, int source_index, int line, const char *format, ...);

// Raises: no KIND "wanted"; did you mean "best"?
_Noreturn void mdi_raise_unknown(lua_State *L, const char *kind, const suggestion *nearest);

// The same, for the key at `key`, with the string keys of the table at `valid` to choose from.
_Noreturn void mdi_raise_unknown_key(lua_State *L, const char *kind, int key, int valid);

// The line of the rules that is running.
place mdi_calling_place(lua_State *L);

// The same in 32 bits, and back again. 0 is no line, and gives no file.
uint32_t mdi_calling_origin(lua_State *L);
place mdi_place_of_origin(const sandbox *box, uint32_t origin);

// The index of the source that is running, and of the one that a Lua function comes from.
int mdi_calling_source(lua_State *L);
int mdi_function_source(lua_State *L, int function);

// Which of `names` the key at `index` is. Raises an error if it is none of them.
int mdi_check_key(lua_State *L, int index, const char *kind, const char *const *names, int count);

// Memory from an arena. Each raises an error if there is none.
void *mdi_keep_array(lua_State *L, arena *memory, int count, size_t item_size);
char *mdi_keep_string(lua_State *L, arena *memory, const char *text);

// A message that differs from an earlier one only in its numbers is not repeated.
void mdi_report_once(sandbox *box, md25_severity severity, place where, const char *text);

#endif
