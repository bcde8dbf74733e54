#include "sandbox/sandbox.h"

#include "base/hash.h"
#include "sandbox/stdlib.h"

#include <stdio.h>
#include <string.h>

enum {
  HOOK_PERIOD = 1000,         // instructions between checks
  BYTES_PER_INSTRUCTION = 64, // what allocating and collecting are charged at
  STRING_HEADER = 25,         // Lua's own bytes in a string, on 64-bit machines
};

// ---- Limits ------------------------------------------------------------------------------------

static const char *describe_limit(const sandbox *box, char text[MAX_MESSAGE]) {
  const struct {
    long long amount;
    const char *advice;
  } limits[] = {
      [LIMIT_WORK] = {box->budget, "instructions; look for an endless loop"},
      [LIMIT_MEMORY] = {MAX_LUA_MIB, "MiB of memory; look for a table that only grows"},
      [LIMIT_STRING] = {MAX_STRING_BYTES, "bytes in a string; keep strings short"},
      [LIMIT_DEPTH] = {MAX_CALL_DEPTH, "nested calls or arguments; look for endless recursion"},
  };
  snprintf(text, MAX_MESSAGE, "stopped at the limit of %lld %s", limits[box->exceeded].amount,
           limits[box->exceeded].advice);
  if (box->exceeded != LIMIT_WORK || box->prices.surcharge == 0) return text;
  snprintf(
      text + strlen(text), MAX_MESSAGE - strlen(text),
      ", or for a huge table or a long string of digits or zero bytes, which made each count as %d",
      1 + box->prices.surcharge);
  return text;
}

static void check_limits(lua_State *L, lua_Debug *unused);

// At the next instruction, and at each one after it, which stops __close handlers too.
static void stop_soon(sandbox *box, limit which) {
  if (box->exceeded == LIMIT_NONE) box->exceeded = which;
  lua_sethook(box->lua, check_limits, LUA_MASKCOUNT, 1);
}

void mdi_exceed(lua_State *L, limit which) {
  stop_soon(sandbox_of(L), which);
  mdi_raise(L, "stopped"); // report_error says why
}

void mdi_charge(lua_State *L, double instructions) {
  sandbox *box = sandbox_of(L);
  instructions = (instructions > 0 ? instructions : 0) + box->prices.surcharge;
  if (box->exceeded != LIMIT_NONE || instructions > (double)box->work_left)
    mdi_exceed(L, LIMIT_WORK);
  box->work_left -= (int64_t)instructions;
}

static void check_memory(lua_State *L) {
  sandbox *box = sandbox_of(L);
  if (box->bytes_used <= box->bytes_allowed) return;
  lua_gc(L, LUA_GCCOLLECT);
  if (has_little_room(box)) mdi_exceed(L, LIMIT_MEMORY);
}

// Lua's own limits are far higher, yet catching an error takes time in step with the depth, and one
// instruction can copy all of `...`.
static void check_stack(lua_State *L) {
  lua_Debug frame;
  bool deep = lua_getstack(L, MAX_CALL_DEPTH, &frame);
  bool wide = lua_getstack(L, 0, &frame) && lua_getlocal(L, &frame, -MAX_CALL_DEPTH - 1);
  if (deep || wide) mdi_exceed(L, LIMIT_DEPTH);
}

static void check_limits(lua_State *L, lua_Debug *unused) {
  (void)unused;
  pricing *prices = &sandbox_of(L)->prices;
  price_waiting_string(prices);
  check_stack(L);
  check_memory(L);
  mdi_charge(L, HOOK_PERIOD * (1.0 + prices->surcharge));
}

static void note_string(sandbox *box, const char *block, size_t size) {
  box->work_left -= (int64_t)(size / BYTES_PER_INSTRUCTION);
  if (size > STRING_HEADER + MAX_STRING_BYTES) {
    stop_soon(box, LIMIT_STRING);
  } else if (size > STRING_HEADER) {
    price_string_later(&box->prices, (span){block + STRING_HEADER - 1, (int)size - STRING_HEADER});
  }
}

// Refusing memory gives an error with no line. So the allocator lets a rule pass a limit, and the
// hook stops it; only twice the limit, reached between two checks, is refused here.
static void *allocate_for_lua(void *user, void *block, size_t old_size, size_t size) {
  sandbox *box = user;
  price_waiting_string(&box->prices);
  size_t had = block ? old_size : 0;
  if (size > had && size - had > 2 * box->bytes_allowed - box->bytes_used) {
    if (box->exceeded == LIMIT_NONE) box->exceeded = LIMIT_MEMORY;
    return NULL;
  }
  if (!block && size == 0) return NULL;
  void *moved = box->host->reallocate(box->host->user, block, size);
  if (!moved && size > 0) return NULL;
  box->bytes_used = box->bytes_used - had + size;
  price_block(&box->prices, had, size);
  if (!block && old_size == LUA_TSTRING) note_string(box, moved, size);
  return size > 0 ? moved : NULL;
}

// ---- Where errors are --------------------------------------------------------------------------

static const char *skip_number(const char *text, int *number) {
  for (*number = 0; is_digit(*text) && *number < 100000000; text++) {
    *number = *number * 10 + (*text - '0');
  }
  return text;
}

// Reads "[N]:LINE: ". Returns what follows, or NULL if the text does not start so.
static const char *skip_place(const sandbox *box, const char *text, place *where) {
  int index, line;
  if (text[0] != '[') return NULL;
  text = skip_number(text + 1, &index);
  if (text[0] != ']' || text[1] != ':' || index >= box->source_count) return NULL;
  text = skip_number(text + 2, &line);
  if (text[0] != ':' || text[1] != ' ') return NULL;
  *where = (place){box->sources[index].path, line};
  return text + 2;
}

static int source_of(const lua_Debug *function) {
  int index;
  skip_number(function->short_src + 1, &index);
  return index;
}

static bool find_running_line(lua_State *L, lua_Debug *frame) {
  for (int level = 0; lua_getstack(L, level, frame); level++) {
    if (lua_getinfo(L, "Sl", frame) && frame->currentline > 0) return true;
  }
  return false;
}

place mdi_calling_place(lua_State *L) {
  lua_Debug frame;
  const sandbox *box = sandbox_of(L);
  if (!find_running_line(L, &frame)) return box->subject;
  return (place){box->sources[source_of(&frame)].path, frame.currentline};
}

uint32_t mdi_calling_origin(lua_State *L) {
  lua_Debug frame;
  if (!find_running_line(L, &frame)) return 0;
  return (uint32_t)frame.currentline * MAX_SOURCES + (uint32_t)source_of(&frame);
}

place mdi_place_of_origin(const sandbox *box, uint32_t origin) {
  if (origin == 0) return (place){NULL, 0};
  return (place){box->sources[origin % MAX_SOURCES].path, (int)(origin / MAX_SOURCES)};
}

int mdi_calling_source(lua_State *L) {
  lua_Debug frame;
  return find_running_line(L, &frame) ? source_of(&frame) : 0;
}

int mdi_function_source(lua_State *L, int function) {
  lua_Debug about;
  lua_pushvalue(L, function);
  lua_getinfo(L, ">S", &about);
  return source_of(&about);
}

int mdi_locate_error(lua_State *L) {
  place where;
  lua_Debug frame;
  if (lua_type(L, 1) != LUA_TSTRING) return 1;
  const char *message = lua_tostring(L, 1);
  if (skip_place(sandbox_of(L), message, &where) || !find_running_line(L, &frame)) return 1;
  lua_pushfstring(L, "%s:%d: %s", frame.short_src, frame.currentline, message);
  return 1;
}

static int describe_error(lua_State *L) {
  if (lua_type(L, 1) != LUA_TSTRING) {
    lua_pushfstring(L, "error() was given a %s; give it a message", luaL_typename(L, 1));
    lua_replace(L, 1);
  }
  return mdi_locate_error(L);
}

// ---- Raising errors ----------------------------------------------------------------------------

void mdi_rethrow(lua_State *L) {
  for (;;) lua_error(L); // which never returns, but is not declared so
}

void mdi_raise(lua_State *L, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  mdi_rethrow(L);
}

void mdi_raise_at(lua_State *L, int source_index, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *message = lua_pushvfstring(L, format, arguments);
  va_end(arguments);
  mdi_raise(L, "[%d]:%d: %s", source_index, line, message);
}

void mdi_raise_unknown(lua_State *L, const char *kind, const suggestion *nearest) {
  if (!nearest->best) mdi_raise(L, "unknown %s \"%s\"; none is declared", kind, nearest->wanted);
  mdi_raise(L, "unknown %s \"%s\"; did you mean \"%s\"?", kind, nearest->wanted, nearest->best);
}

void mdi_raise_unknown_key(lua_State *L, const char *kind, int key, int valid) {
  valid = lua_absindex(L, valid);
  suggestion nearest = {.wanted = mdi_push_text(L, key)};
  for (lua_pushnil(L); lua_next(L, valid); lua_pop(L, 1)) {
    mdi_charge(L, 100);
    if (lua_type(L, -2) == LUA_TSTRING) mdi_suggest(&nearest, lua_tostring(L, -2));
  }
  mdi_raise_unknown(L, kind, &nearest);
}

int mdi_check_key(lua_State *L, int index, const char *kind, const char *const *names, int count) {
  const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
  for (int i = 0; key && i < count; i++) {
    if (strcmp(key, names[i]) == 0) return i;
  }
  suggestion nearest = {.wanted = mdi_push_text(L, index)};
  for (int i = 0; i < count; i++) mdi_suggest(&nearest, names[i]);
  mdi_raise_unknown(L, kind, &nearest);
}

void *mdi_keep_array(lua_State *L, arena *memory, int count, size_t item_size) {
  void *items = mdi_arena_allocate(memory, sandbox_of(L)->host, (size_t)count * item_size);
  if (!items) mdi_raise(L, "out of memory");
  return items;
}

char *mdi_keep_string(lua_State *L, arena *memory, const char *text) {
  return memcpy(mdi_keep_array(L, memory, 1, strlen(text) + 1), text, strlen(text));
}

// ---- Reporting ---------------------------------------------------------------------------------

void mdi_report_once(sandbox *box, md25_severity severity, place where, const char *text) {
  uint64_t hash = mdi_hash_name(where.file) + ((uint64_t)where.line << 32);
  for (const char *c = text; *c; c++) {
    if (is_letter(*c)) hash = scramble(hash + (uint64_t)*c);
  }
  for (int i = 0; i < box->report_count; i++) {
    if (box->reported[i] == hash) return;
  }
  if (box->report_count == MAX_REPORTS) return;
  box->reported[box->report_count++] = hash;
  mdi_report(box->host, severity, where, "%s%s", text,
             box->report_count == MAX_REPORTS ? " (no more will be reported for these rules)" : "");
}

static void report_error(sandbox *box, int status) {
  place where = box->subject;
  const char *message = lua_type(box->lua, -1) == LUA_TSTRING ? lua_tostring(box->lua, -1) : "";
  const char *text = skip_place(box, message, &where);
  char buffer[MAX_MESSAGE];
  if (status == LUA_ERRMEM) text = "out of memory";
  if (box->exceeded != LIMIT_NONE) text = describe_limit(box, buffer);
  mdi_report_once(box, MD25_ERROR, where, text ? text : message);
}

// ---- Calling -----------------------------------------------------------------------------------

// A call too short for the hook to run must keep to the limits too.
static int call_and_check(lua_State *L) {
  lua_CFunction function = lua_tocfunction(L, 2);
  lua_settop(L, 1);
  function(L);
  check_memory(L);
  mdi_charge(L, 0);
  return 0;
}

bool mdi_sandbox_call(sandbox *box, lua_CFunction function, void *context, int64_t budget) {
  lua_State *L = box->lua;
  box->call_count++;
  box->budget = box->work_left = budget;
  box->exceeded = LIMIT_NONE;
  lua_sethook(L, check_limits, LUA_MASKCOUNT, HOOK_PERIOD);
  lua_pushcfunction(L, describe_error);
  lua_pushcfunction(L, call_and_check);
  lua_pushlightuserdata(L, context);
  lua_pushcfunction(L, function);
  int status = lua_pcall(L, 2, 0, 1);
  if (status != LUA_OK) report_error(box, status);
  lua_settop(L, 0);
  return status == LUA_OK;
}

bool mdi_sandbox_open(sandbox *box, const md25_host *host, place subject) {
  *box = (sandbox){.host = host, .subject = subject, .bytes_allowed = (size_t)MAX_LUA_MIB << 20};
  box->random = &box->random_at_load;
  box->lua = lua_newstate(allocate_for_lua, box);
  if (!box->lua) {
    mdi_report(host, MD25_ERROR, subject, "out of memory");
    return false;
  }
  *(sandbox **)lua_getextraspace(box->lua) = box;
  return mdi_sandbox_call(box, mdi_open_stdlib, NULL, LOAD_BUDGET);
}

void mdi_sandbox_close(sandbox *box) {
  if (box->lua) lua_close(box->lua);
  for (int i = 0; i < box->source_count; i++) {
    mdi_free(box->host, box->sources[i].path);
    mdi_free(box->host, box->sources[i].text);
  }
  box->lua = NULL;
  box->source_count = 0;
}
