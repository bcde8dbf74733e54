#include "sandbox/limits.h"

#include <stdio.h>

enum {
  HOOK_PERIOD = 1000,         // instructions between checks
  BYTES_PER_INSTRUCTION = 64, // what filling or collecting memory counts as
  LARGE_BLOCK = 4096,         // bytes; resizing a smaller one takes no time to speak of
};

void mdi_describe_limit(const sandbox *box, char text[MAX_MESSAGE]) {
  const struct {
    long long amount;
    const char *advice;
  } limits[] = {
      [LIMIT_WORK] = {box->budget, "instructions; look for an endless loop"},
      [LIMIT_PATTERN] = {box->budget, "instructions, in a pattern; anchor it, use fewer repeats, "
                                      "or look for an endless loop"},
      [LIMIT_TIME] = {TIME_LIMIT_MS, "ms of processor time; look for an endless loop, or for much "
                                     "work on long strings or huge tables"},
      [LIMIT_MEMORY] = {MAX_LUA_MIB, "MiB of memory; look for a table that only grows"},
      [LIMIT_STRING] = {MAX_STRING_BYTES, "bytes in a string; keep strings short"},
      [LIMIT_DEPTH] = {MAX_CALL_DEPTH, "nested calls; look for endless recursion"},
      [LIMIT_VARARGS] = {MAX_VARARGS, "arguments in `...`; pass a table"},
      [LIMIT_COLLISIONS] = {MAX_COLLISIONS, "keys or strings with one hash; choose others"},
  };
  snprintf(text, MAX_MESSAGE, "stopped at the limit of %lld %s", limits[box->exceeded].amount,
           limits[box->exceeded].advice);
}

// ---- Stopping ----------------------------------------------------------------------------------

static void check_limits(lua_State *L, lua_Debug *unused);

// For where no error can be raised. The hook raises one at the next instruction, and at each one
// after it, which stops __close handlers too.
static void stop_soon(sandbox *box, limit which) {
  if (box->exceeded == LIMIT_NONE) box->exceeded = which;
  set_count_hook(box->lua, check_limits, 1);
}

void mdi_exceed(lua_State *L, limit which) {
  stop_soon(sandbox_of(L), which);
  mdi_raise(L, "stopped"); // the report says why, from `exceeded`
}

void mdi_note_collisions(sandbox *box) {
  stop_soon(box, LIMIT_COLLISIONS);
}

// ---- Instructions and time ---------------------------------------------------------------------

// The plugin's own calls, such as saving, have no Lua function running, and never run out of time.
void mdi_note_work(sandbox *box, int64_t instructions) {
  lua_Debug frame;
  if (mdi_stopwatch_count(box->watch, box->host, instructions)) return;
  if (lua_getstack(box->lua, 1, &frame)) stop_soon(box, LIMIT_TIME);
}

void mdi_check_time(lua_State *L, int64_t instructions) {
  sandbox *box = sandbox_of(L);
  bool in_time = count_without_reading(box->watch, instructions) ||
                 mdi_stopwatch_count(box->watch, box->host, instructions);
  if (!in_time || box->exceeded != LIMIT_NONE) mdi_exceed(L, LIMIT_TIME);
}

static void charge(lua_State *L, double instructions, limit which) {
  sandbox *box = sandbox_of(L);
  if (instructions > (double)box->work_left) mdi_exceed(L, which);
  box->work_left -= (int64_t)instructions;
  mdi_note_work(box, (int64_t)instructions);
  if (box->exceeded != LIMIT_NONE) mdi_exceed(L, box->exceeded);
}

void mdi_charge_and_check(lua_State *L, double instructions) {
  charge(L, instructions > 0 ? instructions : 0, LIMIT_WORK);
}

void mdi_charge_for_pattern(lua_State *L, int instructions) {
  charge(L, instructions, LIMIT_PATTERN);
}

// ---- Memory ------------------------------------------------------------------------------------

static void check_memory(lua_State *L) {
  sandbox *box = sandbox_of(L);
  if (box->bytes_used <= box->bytes_allowed) return;
  lua_gc(L, LUA_GCCOLLECT);
  free_spares(&box->spares, box->host);
  if (has_little_room(box)) mdi_exceed(L, LIMIT_MEMORY);
  mdi_note_work(box, (int64_t)(box->bytes_used / BYTES_PER_INSTRUCTION));
}

// A short string costs nothing, since Lua allocates it only if no actor has made it before.
static void charge_for_string(sandbox *box, size_t length) {
  box->work_left -= (int64_t)(length / BYTES_PER_INSTRUCTION);
  if (length > MAX_STRING_BYTES) stop_soon(box, LIMIT_STRING);
}

// The host may have refused only because of the spare blocks.
static void *resize_without_spares(sandbox *box, void *block, size_t had, size_t size) {
  if (box->spares.bytes == 0) return NULL;
  free_spares(&box->spares, box->host);
  return resize_block(&box->spares, box->host, 0, block, had, size);
}

// Refusing memory gives an error with no line. So the allocator lets a rule pass the limit, and the
// hook stops it; only twice the limit, reached between two checks, is refused here.
void *mdi_allocate_for_lua(void *user, void *block, size_t old_size, size_t size) {
  sandbox *box = user;
  size_t had = block ? old_size : 0; // for a new block, `old_size` is the type of its object
  if (size > had && size - had > 2 * box->bytes_allowed - box->bytes_used) {
    if (box->exceeded == LIMIT_NONE) box->exceeded = LIMIT_MEMORY;
    return NULL;
  }
  if (!block && size == 0) return NULL;
  void *moved = resize_block(&box->spares, box->host, box->bytes_used, block, had, size);
  if (!moved && size > 0) moved = resize_without_spares(box, block, had, size);
  if (!moved && size > 0) return NULL;
  box->bytes_used = box->bytes_used - had + size;
  // A crowd has gone, or a large state has, and Lua will not soon want those blocks again.
  if (size == 0 && box->spares.bytes / 2 > box->bytes_used) free_spares(&box->spares, box->host);
  if (size == 0) return NULL;
  if (!box->string_overhead) return moved; // Lua is not yet open
  if (!block && old_size == LUA_TSTRING) charge_for_string(box, size - box->string_overhead);
  if (size > LARGE_BLOCK) mdi_note_work(box, (int64_t)(size / BYTES_PER_INSTRUCTION));
  return moved;
}

size_t mdi_bytes_allowed(const sandbox *box) {
  return box->bytes_allowed;
}

void mdi_measure_strings(lua_State *L) {
  static const char long_text[64] = {0};
  sandbox *box = sandbox_of(L);
  lua_gc(L, LUA_GCSTOP);
  size_t before = box->bytes_used;
  lua_pushlstring(L, long_text, sizeof long_text);
  box->string_overhead = box->bytes_used - before - sizeof long_text;
  lua_pop(L, 1);
  lua_gc(L, LUA_GCRESTART);
}

// ---- The hook ----------------------------------------------------------------------------------

// Lua's own limits are far higher, yet catching an error takes time in step with the depth, and one
// instruction can copy all of `...`.
static void check_stack(lua_State *L) {
  lua_Debug frame;
  if (lua_getstack(L, MAX_CALL_DEPTH, &frame)) mdi_exceed(L, LIMIT_DEPTH);
  if (lua_getstack(L, 0, &frame) && lua_getlocal(L, &frame, -MAX_VARARGS - 1))
    mdi_exceed(L, LIMIT_VARARGS);
}

static void check_limits(lua_State *L, lua_Debug *unused) {
  (void)unused;
  check_stack(L);
  check_memory(L);
  mdi_charge(L, HOOK_PERIOD);
}

void mdi_begin_limits(sandbox *box, int64_t budget, stopwatch *watch) {
  box->budget = box->work_left = budget;
  box->exceeded = LIMIT_NONE;
  box->watch = watch;
  set_count_hook(box->lua, check_limits, HOOK_PERIOD);
  if (!mdi_stopwatch_begin_call(watch, box->host)) stop_soon(box, LIMIT_TIME);
}

void mdi_check_limits_at_end(lua_State *L) {
  sandbox *box = sandbox_of(L);
  check_memory(L);
  if (box->work_left < 0 || box->exceeded != LIMIT_NONE) mdi_exceed(L, LIMIT_WORK);
  if (box->watch == &box->step_watch) mdi_check_time(L, instructions_since_hook(L));
}
