#include "sandbox/sandbox.h"

#include "sandbox/stdlib.h"

// Its arguments are the context and the function to give it to.
static int call_within_limits(lua_State *L) {
  lua_CFunction function = lua_tocfunction(L, 2);
  lua_settop(L, 1);
  if (sandbox_of(L)->exceeded == LIMIT_NONE) function(L);
  mdi_check_limits_at_end(L);
  return 0;
}

static void report_failure(sandbox *box, int status) {
  char text[MAX_MESSAGE] = "out of memory";
  if (box->exceeded != LIMIT_NONE) mdi_describe_limit(box, text);
  mdi_report_error(box, box->exceeded != LIMIT_NONE || status == LUA_ERRMEM ? text : NULL);
}

static bool call(sandbox *box, lua_CFunction function, void *context) {
  lua_State *L = box->lua;
  lua_pushcfunction(L, mdi_describe_error);
  lua_pushcfunction(L, call_within_limits);
  lua_pushlightuserdata(L, context);
  lua_pushcfunction(L, function);
  int status = lua_pcall(L, 2, 0, 1);
  mdi_stopwatch_end_call(box->watch, box->host, box->exceeded != LIMIT_NONE);
  if (status != LUA_OK) report_failure(box, status);
  lua_settop(L, 0);
  if (box->has_sorted_keys) mdi_forget_sorted_keys(L);
  return status == LUA_OK;
}

bool mdi_sandbox_call(sandbox *box, lua_CFunction function, void *context, int64_t budget) {
  box->call_watch = (stopwatch){0};
  mdi_begin_limits(box, budget, &box->call_watch);
  return call(box, function, context);
}

bool mdi_sandbox_tick(sandbox *box, lua_CFunction function, void *context) {
  mdi_begin_limits(box, TICK_BUDGET, &box->step_watch);
  mdi_begin_temporaries(box->lua);
  bool succeeded = call(box, function, context);
  mdi_free_temporaries(box->lua);
  return succeeded;
}

bool mdi_is_ticking(const sandbox *box) {
  return box->watch == &box->step_watch;
}

static int prepare_lua(lua_State *L) {
  mdi_measure_strings(L);
  mdi_open_stdlib(L);
  return 0;
}

bool mdi_sandbox_open(sandbox *box, const md25_host *host, place subject) {
  *box = (sandbox){.host = host, .subject = subject, .bytes_allowed = (size_t)MAX_LUA_MIB << 20};
  box->random = &box->random_at_load;
  box->lua = lua_newstate(mdi_allocate_for_lua, box);
  if (!box->lua) {
    mdi_report(host, MD25_ERROR, subject, "out of memory");
    return false;
  }
  *(sandbox **)lua_getextraspace(box->lua) = box;
  return mdi_sandbox_call(box, prepare_lua, NULL, LOAD_BUDGET);
}

void mdi_sandbox_close(sandbox *box) {
  if (box->lua) lua_close(box->lua);
  free_spares(&box->spares, box->host);
  for (int i = 0; i < box->source_count; i++) {
    mdi_free(box->host, box->sources[i].path);
    mdi_free(box->host, box->sources[i].text);
  }
  box->lua = NULL;
  box->source_count = 0;
}

void *mdi_keep_array(lua_State *L, arena *memory, int count, size_t item_size) {
  void *items = mdi_arena_allocate(memory, sandbox_of(L)->host, (size_t)count * item_size);
  if (!items) mdi_raise(L, "out of memory");
  return items;
}

char *mdi_keep_string(lua_State *L, arena *memory, const char *text) {
  return memcpy(mdi_keep_array(L, memory, 1, strlen(text) + 1), text, strlen(text));
}
