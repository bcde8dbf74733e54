#include "sandbox/frozen_table.h"

#include "sandbox/errors.h"
#include "sandbox/unknown_names.h"

// The items of a frozen table's metatable. The first is a light userdata, which rules cannot make.
enum { MARK = 1, CONTENTS };

void mdi_thaw_by_metatable(lua_State *L, int index) {
  if (lua_rawgeti(L, -1, MARK) == LUA_TLIGHTUSERDATA) {
    lua_rawgeti(L, -2, CONTENTS);
    lua_replace(L, index);
  }
  lua_pop(L, 2);
}

static int refuse_write(lua_State *L) {
  mdi_raise(L, "cannot set \"%s\": the table is read-only; keep what changes in state",
            mdi_push_text(L, 2));
}

static int count_items(lua_State *L) {
  mdi_thaw(L, 1);
  lua_pushinteger(L, (lua_Integer)lua_rawlen(L, 1));
  return 1;
}

// Of what `pairs` returns, only the iterator is passed on: the second value is the contents.
static int iterate(lua_State *L) {
  mdi_thaw(L, 1);
  lua_getglobal(L, "pairs");
  lua_pushvalue(L, 1);
  lua_call(L, 1, 1);
  return 1;
}

void mdi_freeze(lua_State *L) {
  static const luaL_Reg metamethods[] = {
      {"__newindex", refuse_write}, {"__len", count_items}, {"__pairs", iterate}, {NULL, NULL}};
  int contents = lua_gettop(L);
  lua_newtable(L);
  lua_createtable(L, CONTENTS, 6);
  luaL_setfuncs(L, metamethods, 0);
  lua_pushvalue(L, contents);
  lua_setfield(L, -2, "__index");
  lua_pushvalue(L, contents);
  lua_rawseti(L, -2, CONTENTS);
  lua_pushlightuserdata(L, NULL);
  lua_rawseti(L, -2, MARK);
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "__metatable");
  lua_setmetatable(L, -2);
  lua_replace(L, contents);
}
