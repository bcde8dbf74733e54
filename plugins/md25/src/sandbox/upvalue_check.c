#include "sandbox/upvalue_check.h"

#include "base/hash.h"
#include "sandbox/modules.h"
#include "sandbox/stdlib.h"

#include <stdio.h>

enum { VALUES_A_LOOK = 512 };

// A table's contents, or one upvalue of a function.
typedef struct watched {
  const char *name; // of the variable that holds it or leads to it; lasts as long as its function
  int source_index;
  int upvalue; // 0 for a table
  uint64_t hash;
} watched;

static uint64_t hash_value(lua_State *L, int index) {
  uint64_t bits = (uintptr_t)lua_topointer(L, index) + (uint64_t)lua_toboolean(L, index);
  if (lua_type(L, index) == LUA_TNUMBER) {
    double number = lua_tonumber(L, index);
    bits = mdi_hash_file((md25_file){&number, sizeof number});
  }
  return scramble(bits + (uint64_t)lua_type(L, index) * GOLDEN_GAMMA);
}

// Hashes an item whose table or function is on top, and pops that. Allocates nothing.
static uint64_t hash_item(lua_State *L, const watched *item, int *values_seen) {
  uint64_t hash = 0;
  *values_seen += 1;
  if (item->upvalue > 0) {
    lua_getupvalue(L, -1, item->upvalue);
    hash = hash_value(L, -1);
    lua_pop(L, 1);
  } else {
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), *values_seen += 1) {
      hash += scramble(hash_value(L, -2) + 3 * hash_value(L, -1));
    }
  }
  lua_pop(L, 1);
  return hash;
}

// ---- Gathering ---------------------------------------------------------------------------------

typedef struct gatherer {
  lua_State *lua;
  watch *into;
  int values, seen; // tables on the stack
} gatherer;

// Pops a key, and returns whether this is the first time that it has come up.
static bool first_sight(const gatherer *g) {
  lua_State *L = g->lua;
  lua_pushvalue(L, -1);
  bool first = lua_rawget(L, g->seen) == LUA_TNIL;
  lua_pop(L, 1);
  lua_pushboolean(L, true);
  lua_rawset(L, g->seen);
  return first;
}

static void add_item(const gatherer *g, int value, watched item) {
  watch *w = g->into;
  watched *items =
      mdi_grow(sandbox_of(g->lua)->host, w->items, w->count, &w->capacity, sizeof item);
  if (!items) mdi_raise(g->lua, "out of memory");
  w->items = items;
  int values_seen = 0;
  lua_pushvalue(g->lua, value);
  item.hash = hash_item(g->lua, &item, &values_seen);
  lua_pushvalue(g->lua, value);
  lua_rawseti(g->lua, g->values, w->count + 1);
  w->items[w->count++] = item;
}

// Adds the items for the value on top, and pops it.
static void gather(const gatherer *g, watched holder) {
  lua_State *L = g->lua;
  int value = lua_gettop(L);
  if (lua_istable(L, value)) {
    lua_pushvalue(L, value);
    if (first_sight(g)) add_item(g, value, (watched){holder.name, holder.source_index, 0, 0});
  } else if (lua_isfunction(L, value) && !lua_iscfunction(L, value)) {
    int origin = mdi_function_source(L, value);
    const char *name;
    for (int n = 1; (name = lua_getupvalue(L, value, n)); n++, lua_settop(L, value)) {
      lua_pushlightuserdata(L, lua_upvalueid(L, value, n));
      if (first_sight(g)) add_item(g, value, (watched){name, origin, n, 0});
    }
  }
  lua_settop(L, value - 1);
}

static void gather_contents(const gatherer *g, int table, watched holder) {
  for (lua_pushnil(g->lua); lua_next(g->lua, table);) gather(g, holder);
  if (lua_getmetatable(g->lua, table)) gather(g, holder);
}

void mdi_watch_begin(lua_State *L, watch *w) {
  int functions = lua_gettop(L);
  w->files = sandbox_of(L)->source_count;
  lua_newtable(L);
  lua_newtable(L);
  gatherer g = {L, w, functions + 1, functions + 2};
  gather_contents(&g, functions, (watched){.name = ""});
  for (int i = 0; i < w->count; i++, lua_settop(L, g.seen)) {
    watched item = w->items[i];
    lua_rawgeti(L, g.values, i + 1);
    if (item.upvalue == 0) gather_contents(&g, lua_gettop(L), item);
    if (item.upvalue > 0 && lua_getupvalue(L, -1, item.upvalue)) gather(&g, item);
  }
  lua_pop(L, 1);
  w->values = luaL_ref(L, LUA_REGISTRYINDEX);
  lua_pop(L, 1);
}

// ---- Looking -----------------------------------------------------------------------------------

static void report_change(sandbox *box, const watched *item) {
  char text[MAX_MESSAGE];
  snprintf(text, sizeof text,
           "the module-level variable \"%.60s\" changes as the rules run, and every actor shares "
           "it; keep what changes in state",
           item->name);
  int line = mdi_line_of_word(box->lua, item->source_index, item->name);
  mdi_report_once(box, MD25_WARNING, (place){box->sources[item->source_index].path, line}, text);
}

void mdi_watch_look(sandbox *box, watch *w) {
  lua_State *L = box->lua;
  int seen = w->overrun;
  w->found |= box->source_count > w->files;
  lua_rawgeti(L, LUA_REGISTRYINDEX, w->values);
  for (int i = 0; i < w->count && seen < VALUES_A_LOOK; i++, w->next = (w->next + 1) % w->count) {
    watched *item = &w->items[w->next];
    if (!item->name) continue;
    lua_rawgeti(L, -1, w->next + 1);
    if (hash_item(L, item, &seen) == item->hash) continue;
    report_change(box, item);
    item->name = NULL;
    w->found = true;
  }
  lua_pop(L, 1);
  w->overrun = seen > VALUES_A_LOOK ? seen - VALUES_A_LOOK : 0;
}
