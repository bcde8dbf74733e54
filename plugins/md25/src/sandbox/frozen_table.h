// Tables that rules can read but not change. Lua catches only a write to a key that is missing, so
// a frozen table is empty, and its metatable leads to its contents.
#ifndef MD25_SANDBOX_FROZEN_TABLE_H
#define MD25_SANDBOX_FROZEN_TABLE_H

#include "sandbox/lua_build.h"

// Replaces the table on top of the stack with a frozen one. Tables inside it stay as they are.
void mdi_freeze(lua_State *L);

// For mdi_thaw. Pops the metatable of the table at `index`.
void mdi_thaw_by_metatable(lua_State *L, int index);

// If the value at `index` is a frozen table, replaces it with its contents, which C may read with
// lua_rawgeti and lua_next, but must never change or hand to rules. Call it on each table that
// rules pass in. Returns whether the value is a table of either kind.
static inline bool mdi_thaw(lua_State *L, int index) {
  if (!lua_istable(L, index)) return false;
  index = lua_absindex(L, index);
  if (lua_getmetatable(L, index)) mdi_thaw_by_metatable(L, index);
  return true;
}

#endif
