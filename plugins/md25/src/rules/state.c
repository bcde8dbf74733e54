// `state`: each actor's plain data, under the keys that its rules declare.
#include "rules/bindings.h"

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

void mdi_enter_state(lua_State *L) {
  const script *s = script_of(L);
  if (s->current->state != LUA_NOREF) return;
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->state_defaults);
  mdi_push_copy(L, -1);
  s->current->state = luaL_ref(L, LUA_REGISTRYINDEX);
  lua_pop(L, 1);
}

// Pushes the current actor's table, and the key, which must be among the defaults in the upvalue.
static void push_table_and_key(lua_State *L) {
  mdi_push_known(L, "state key");
  lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->current->state);
  lua_pushvalue(L, 2);
}

static int read_state(lua_State *L) {
  push_table_and_key(L);
  lua_rawget(L, -2);
  return 1;
}

static int write_state(lua_State *L) {
  push_table_and_key(L);
  mdi_check_plain(L, 3, lua_tostring(L, 2));
  lua_pushvalue(L, 3);
  lua_rawset(L, -3);
  return 0;
}

void mdi_push_state_proxy(lua_State *L) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->state_defaults);
  push_proxy(L, PROXY_STATE, 0);
  mdi_seal_with_keys(L, "state", -2, read_state, write_state);
  lua_remove(L, -2);
}

// ---- For the host ------------------------------------------------------------------------------

typedef struct query {
  const char *key;
  md25_input_info *value;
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
  if (type == LUA_TSTRING) *q->value = (md25_input_info){q->key, MD25_TEXT, 0, lua_tostring(L, -1)};
  if (type == LUA_TNUMBER)
    *q->value = (md25_input_info){q->key, MD25_NUMBER, lua_tonumber(L, -1), NULL};
  if (type == LUA_TBOOLEAN)
    *q->value = (md25_input_info){q->key, MD25_FLAG, lua_toboolean(L, -1), NULL};
  return 0;
}

bool mdi_read_state(script *s, actor *a, const char *key, md25_input_info *value) {
  query q = {key, value, false};
  s->current = a;
  return mdi_sandbox_call(&s->box, look_up_key, &q, TICK_BUDGET) && q.found;
}
