// `state`: each actor's plain data, under the keys that its rules declare.
#include "bindings/bindings.h"

#include <math.h>
#include <string.h>

static void check_plain(lua_State *L, int index, const char *key, int depth) {
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER && isnan(lua_tonumber(L, index))) {
    mdi_raise(L, "state.%s would hold a NaN; look for a division by zero", key);
  }
  if (type == LUA_TNIL || type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING)
    return;
  if (type != LUA_TTABLE || lua_getmetatable(L, index)) {
    mdi_raise(L,
              "state.%s must be plain data: numbers, strings, booleans, and tables of those with "
              "no metatable. Of an event, keep its count or its time",
              key);
  }
  if (depth == MAX_STATE_DEPTH) {
    mdi_raise(L, "state.%s contains itself, or nests over %d deep; flatten it", key,
              MAX_STATE_DEPTH);
  }
  luaL_checkstack(L, LUA_MINSTACK, "state nests too deep");
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    mdi_charge(L, STATE_ITEM_COST);
    int top = lua_gettop(L);
    if (lua_istable(L, top - 1)) mdi_raise(L, "state.%s has a table as a key; use a name", key);
    check_plain(L, top - 1, key, depth + 1);
    check_plain(L, top, key, depth + 1);
  }
}

void mdi_check_plain(lua_State *L, int index, const char *key) {
  check_plain(L, lua_absindex(L, index), key, 0);
}

void mdi_push_copy(lua_State *L, int index) {
  index = lua_absindex(L, index);
  luaL_checkstack(L, LUA_MINSTACK, "state nests too deep");
  if (!lua_istable(L, index)) {
    lua_pushvalue(L, index);
    return;
  }
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    mdi_charge(L, STATE_ITEM_COST);
    lua_pushvalue(L, -2);
    mdi_push_copy(L, -2);
    lua_rawset(L, -5);
  }
}

// ---- The proxy ---------------------------------------------------------------------------------

// Reads go straight to the current actor's table. Writes come here, to be checked.

void mdi_keep_state(lua_State *L) {
  const script *s = script_of(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->state_guard);
  lua_setmetatable(L, -2);
  s->current->state = luaL_ref(L, LUA_REGISTRYINDEX);
}

void mdi_show_state(const script *s, int reference) {
  lua_State *L = s->box.lua;
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->state_metatable);
  lua_rawgeti(L, LUA_REGISTRYINDEX, reference);
  lua_setfield(L, -2, "__index");
  lua_pop(L, 1);
}

void mdi_enter_state(lua_State *L) {
  const script *s = script_of(L);
  if (s->current->state == LUA_NOREF) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, s->state_defaults);
    mdi_push_copy(L, -1);
    mdi_keep_state(L);
    lua_pop(L, 1);
  }
  mdi_show_state(s, s->current->state);
}

// The upvalue of these two is the table of defaults, which has every valid key.

static int read_missing_key(lua_State *L) {
  mdi_push_known(L, "state key");
  return 0;
}

static int write_state(lua_State *L) {
  mdi_push_known(L, "state key");
  int type = lua_type(L, 3);
  bool is_plain = type == LUA_TBOOLEAN || (type == LUA_TNUMBER && !isnan(lua_tonumber(L, 3)));
  if (!is_plain) check_plain(L, 3, lua_tostring(L, 2), 0);
  lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->current->state);
  lua_copy(L, -1, 1);
  lua_settop(L, 3);
  lua_rawset(L, 1);
  return 0;
}

void mdi_push_state_proxy(lua_State *L) {
  script *s = script_of(L);
  lua_createtable(L, 0, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->state_defaults);
  lua_pushcclosure(L, read_missing_key, 1);
  lua_setfield(L, -2, "__index");
  s->state_guard = luaL_ref(L, LUA_REGISTRYINDEX);

  push_proxy(L, PROXY_STATE, 0);
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->state_defaults);
  lua_pushvalue(L, -1);
  lua_pushcclosure(L, write_state, 1);
  mdi_seal_proxy(L, "state");
  lua_getmetatable(L, -1);
  s->state_metatable = luaL_ref(L, LUA_REGISTRYINDEX);
}

// ---- For the host ------------------------------------------------------------------------------

typedef struct query {
  const char *key;
  md25_value *value;
  bool found;
} query;

static int look_up_key(lua_State *L) {
  query *q = lua_touserdata(L, 1);
  const script *s = script_of(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX,
              s->current->state == LUA_NOREF ? s->state_defaults : s->current->state);
  for (const char *step = q->key;; step += strcspn(step, ".") + 1) {
    if (!lua_istable(L, -1)) return 0;
    lua_pushlstring(L, step, strcspn(step, "."));
    lua_rawget(L, -2);
    lua_remove(L, -2);
    if (!strchr(step, '.')) break;
  }
  int type = lua_type(L, -1);
  q->found = type == LUA_TSTRING || type == LUA_TNUMBER || type == LUA_TBOOLEAN;
  if (type == LUA_TSTRING) *q->value = (md25_value){MD25_TEXT, 0, lua_tostring(L, -1)};
  if (type == LUA_TNUMBER) *q->value = (md25_value){MD25_NUMBER, lua_tonumber(L, -1), NULL};
  if (type == LUA_TBOOLEAN) *q->value = (md25_value){MD25_FLAG, lua_toboolean(L, -1), NULL};
  return 0;
}

bool mdi_read_state(script *s, actor *a, const char *key, md25_value *value) {
  query q = {key, value, false};
  s->current = a;
  return mdi_sandbox_call(&s->box, look_up_key, &q, TICK_BUDGET) && q.found;
}
