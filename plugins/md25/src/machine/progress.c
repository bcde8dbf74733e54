#include "machine/progress.h"

#include "sandbox/stdlib.h"

#include <math.h>

// Rules can write anything into state.NAME, and a save may come from other rules. So no value that
// is read here is trusted.

// A key that other rules have declared stays theirs, and the machine takes another.
void mdi_declare_progress(lua_State *L, machine *m) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.state_defaults);
  int defaults = lua_gettop(L);
  for (m->key = m->name; lua_getfield(L, defaults, m->key) != LUA_TNIL; lua_settop(L, defaults)) {
    m->key = lua_pushfstring(L, "%s_machine", m->key);
    luaL_ref(L, LUA_REGISTRYINDEX);
  }
  const char *const keys[KEY_COUNT] = {m->key, "state", "since", "started", "variants"};
  for (int i = 0; i < KEY_COUNT; i++) {
    lua_pushstring(L, keys[i]);
    m->keys[i] = luaL_ref(L, LUA_REGISTRYINDEX);
  }
  lua_createtable(L, 0, 3);
  lua_pushstring(L, m->states[0].name);
  lua_setfield(L, -2, "state");
  lua_pushnumber(L, 0);
  lua_setfield(L, -2, "since");
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "started");
  lua_setfield(L, defaults, m->key);
  lua_settop(L, defaults - 1);
}

// Pushes a value of the table at `index`, and returns its type.
static inline int push_value(lua_State *L, const machine *m, int index, int key) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, m->keys[key]);
  return lua_rawget(L, index);
}

void mdi_push_progress(lua_State *L, const machine *m, int index) {
  if (push_value(L, m, index, KEY_MACHINE) == LUA_TTABLE) return;
  lua_pop(L, 1);
  luaL_getsubtable(L, index, m->key);
}

// Pushes progress[table][key], or nil if there is no such table. Returns its type.
static int push_entry(lua_State *L, int progress, const char *table, const char *key) {
  if (lua_getfield(L, progress, table) == LUA_TTABLE) {
    lua_getfield(L, -1, key);
  } else {
    lua_pushnil(L);
  }
  lua_remove(L, -2);
  return lua_type(L, -1);
}

// Pops a value into progress[table][key].
static void set_entry(lua_State *L, int progress, const char *table, const char *key) {
  luaL_getsubtable(L, progress, table);
  lua_insert(L, -2);
  lua_setfield(L, -2, key);
  lua_pop(L, 1);
}

// From 1; or 0 if the state has yet to be entered.
static int latest_variant(lua_State *L, const machine *m, int progress, const machine_state *s) {
  int top = lua_gettop(L);
  bool has_table = push_value(L, m, progress, KEY_VARIANTS) == LUA_TTABLE;
  if (has_table) lua_getfield(L, -1, s->name);
  lua_Integer variant = has_table ? lua_tointeger(L, -1) : 0;
  lua_settop(L, top);
  return variant > 0 ? (int)((variant - 1) % s->variant_count) + 1 : 0;
}

visit mdi_current_visit(lua_State *L, const machine *m, int progress) {
  int top = lua_gettop(L);
  push_value(L, m, progress, KEY_STARTED);
  bool has_time = push_value(L, m, progress, KEY_SINCE) == LUA_TNUMBER;
  lua_rawgeti(L, LUA_REGISTRYINDEX, m->numbers);
  push_value(L, m, progress, KEY_STATE);
  bool is_known = lua_rawget(L, -2) == LUA_TNUMBER;
  visit now = {.state = (int)lua_tointeger(L, -1), .since = lua_tonumber(L, top + 2)};
  bool started = lua_toboolean(L, top + 1);
  lua_settop(L, top);
  if (!started || !is_known || !has_time || !(fabs(now.since) <= LARGEST_NUMBER))
    return (visit){.state = NO_STATE};
  const machine_state *s = &m->states[now.state];
  int variant = s->variant_count > 1 ? latest_variant(L, m, progress, s) : 0;
  if (variant > 0) now.variant = variant - 1;
  if (s->spread > 0) {
    lua_getfield(L, progress, "luck");
    now.luck = fmax(0, fmin(lua_tonumber(L, -1), 1));
    lua_pop(L, 1);
  }
  return now;
}

visit mdi_begin_visit(lua_State *L, const machine *m, int progress, int state, double since) {
  const machine_state *s = &m->states[state];
  visit next = {.state = state, .since = since};
  if (s->spread > 0) {
    next.luck = mdi_random_fraction(L);
    lua_pushnumber(L, next.luck);
    lua_setfield(L, progress, "luck");
  }
  if (s->variant_count > 1) {
    next.variant = s->is_random ? (int)(mdi_random_fraction(L) * s->variant_count)
                                : latest_variant(L, m, progress, s) % s->variant_count;
    lua_pushinteger(L, next.variant + 1);
    set_entry(L, progress, "variants", s->name);
  }
  lua_pushstring(L, s->name);
  lua_setfield(L, progress, "state");
  lua_pushnumber(L, since);
  lua_setfield(L, progress, "since");
  lua_pushboolean(L, true);
  lua_setfield(L, progress, "started");
  lua_pushnil(L);
  lua_setfield(L, progress, "waiting");
  lua_pushnil(L);
  lua_setfield(L, progress, "played");
  return next;
}

int64_t mdi_swap_seen(lua_State *L, int progress, const char *event, int64_t count) {
  push_entry(L, progress, "seen", event);
  int64_t before = lua_tointeger(L, -1);
  lua_pop(L, 1);
  lua_pushinteger(L, count);
  set_entry(L, progress, "seen", event);
  return before >= 0 && before <= count ? before : 0;
}

uint64_t mdi_played_tracks(lua_State *L, int progress) {
  lua_getfield(L, progress, "played");
  uint64_t tracks = (uint64_t)lua_tointeger(L, -1);
  lua_pop(L, 1);
  return tracks;
}

void mdi_set_played_tracks(lua_State *L, int progress, uint64_t tracks) {
  lua_pushinteger(L, (lua_Integer)tracks);
  lua_setfield(L, progress, "played");
}

bool mdi_is_waiting(lua_State *L, int progress, const transition *t) {
  bool waiting = push_entry(L, progress, "waiting", t->wait_key) != LUA_TNIL;
  lua_pop(L, 1);
  return waiting;
}

void mdi_set_waiting(lua_State *L, int progress, const transition *t, bool waiting) {
  if (waiting) {
    lua_pushboolean(L, true);
  } else {
    lua_pushnil(L);
  }
  set_entry(L, progress, "waiting", t->wait_key);
}
