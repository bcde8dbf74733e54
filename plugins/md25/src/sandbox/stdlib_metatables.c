// setmetatable. Within one instruction, Lua follows a chain of 2000 __index tables, or of any
// number of __call tables. A rule can add to a metatable at any time, so checking it would not be
// enough: Lua is given a copy, which rules cannot reach.
#include "sandbox/stdlib.h"

#include <string.h>

enum { COPY_COST = 20, FIELD_COST = 4, LINK_COST = 8 };
enum { ORIGINAL_KEY = 1 }; // under which a copy holds what getmetatable gives

// The upvalue is the original metatable. Its __index is read afresh each time, since a class often
// sets that just after its first setmetatable.
static int read_through(lua_State *L) {
  mdi_charge(L, LINK_COST);
  lua_pushliteral(L, "__index");
  int type = lua_rawget(L, lua_upvalueindex(1));
  if (type == LUA_TNIL) return 1;
  lua_insert(L, 1);
  if (type == LUA_TFUNCTION) {
    lua_call(L, 2, 1);
  } else {
    lua_gettable(L, 1);
  }
  return 1;
}

// The upvalue is the next link of the chain.
static int write_through(lua_State *L) {
  mdi_charge(L, LINK_COST);
  lua_settable(L, lua_upvalueindex(1));
  return 0;
}

// Checks the metamethod on top, and may put another in its place.
static void tame(lua_State *L, const char *name) {
  if (strcmp(name, "__gc") == 0 || strcmp(name, "__mode") == 0) {
    mdi_raise(L, "rules cannot use %s, since the collector's timing varies; remove it", name);
  }
  if (lua_isfunction(L, -1)) return;
  if (strcmp(name, "__call") == 0) {
    mdi_raise(L, "in rules, __call must be a function, not a %s", luaL_typename(L, -1));
  }
  if (strcmp(name, "__newindex") == 0) lua_pushcclosure(L, write_through, 1);
}

int mdi_set_metatable(lua_State *L) {
  enum { ORIGINAL = 2, COPY, KEY };
  if (!lua_istable(L, ORIGINAL)) return call_wrapped(L);
  mdi_charge(L, COPY_COST);
  lua_settop(L, ORIGINAL);
  lua_createtable(L, 0, 2);
  for (lua_pushnil(L); lua_next(L, ORIGINAL); lua_settop(L, KEY)) {
    mdi_charge(L, FIELD_COST);
    const char *name = lua_type(L, KEY) == LUA_TSTRING ? lua_tostring(L, KEY) : "";
    if (strncmp(name, "__", 2) != 0) continue;
    tame(L, name);
    lua_pushvalue(L, KEY);
    lua_insert(L, -2);
    lua_rawset(L, COPY);
  }
  lua_pushvalue(L, ORIGINAL);
  lua_pushcclosure(L, read_through, 1);
  lua_setfield(L, COPY, "__index");
  lua_pushvalue(L, ORIGINAL);
  lua_rawseti(L, COPY, ORIGINAL_KEY);
  lua_replace(L, ORIGINAL);
  return call_wrapped(L);
}

int mdi_get_metatable(lua_State *L) {
  call_wrapped(L);
  bool is_copy = lua_istable(L, -1) && luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL;
  if (is_copy) lua_rawgeti(L, -1, ORIGINAL_KEY);
  return 1;
}
