#include "bindings/state.h"

#include "bindings/arguments.h"
#include "sandbox/proxies.h"
#include "sandbox/stdlib.h"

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
    mdi_raise(
        L,
        "state.%s must be plain data: numbers, strings, booleans, and tables of those with "
        "no metatable. Of an event, keep its count or its time; of a setting's table, its key",
        key);
  }
  if (depth == MAX_STATE_DEPTH) {
    mdi_raise(L, "state.%s contains itself, or nests over %d deep; flatten it", key,
              MAX_STATE_DEPTH);
  }
  grow_lua_stack(L);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    mdi_charge(L, 4); // a table may be in many places, and so be visited many times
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
  grow_lua_stack(L);
  if (!lua_istable(L, index)) {
    lua_pushvalue(L, index);
    return;
  }
  lua_newtable(L);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    lua_pushvalue(L, -2);
    mdi_push_copy(L, -2);
    lua_rawset(L, -5);
  }
}

// ---- The proxy ---------------------------------------------------------------------------------

// Its PROXY_FIELDS is the running actor's table.

void mdi_show_state(lua_State *L) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.state);
  lua_pushvalue(L, -2);
  lua_setiuservalue(L, -2, PROXY_FIELDS);
  lua_pop(L, 2);
}

// The upvalue of these two is the table of defaults, which has every valid key.

static int read_state(lua_State *L) {
  lua_getiuservalue(L, 1, PROXY_FIELDS);
  lua_pushvalue(L, 2);
  if (lua_rawget(L, -2) != LUA_TNIL) return 1;
  mdi_push_known(L, "state key");
  return 0;
}

static int write_state(lua_State *L) {
  mdi_push_known(L, "state key");
  check_plain(L, 3, lua_tostring(L, 2), 0);
  lua_getiuservalue(L, 1, PROXY_FIELDS);
  lua_copy(L, -1, 1);
  lua_settop(L, 3);
  lua_rawset(L, 1);
  return 0;
}

void mdi_push_state_proxy(lua_State *L) {
  int defaults = context_of(L)->refs.state_defaults;
  push_proxy(L, PROXY_STATE, 0);
  lua_rawgeti(L, LUA_REGISTRYINDEX, defaults);
  lua_setiuservalue(L, -2, PROXY_FIELDS);
  lua_pushboolean(L, true);
  lua_setiuservalue(L, -2, PROXY_IS_WRITABLE);
  lua_rawgeti(L, LUA_REGISTRYINDEX, defaults);
  lua_pushcclosure(L, read_state, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, defaults);
  lua_pushcclosure(L, write_state, 1);
  mdi_seal_proxy(L, "state");
}
