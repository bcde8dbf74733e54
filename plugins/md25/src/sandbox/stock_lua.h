// For a build that links the system's Lua or the host's, where md25 cannot count inside Lua.
#ifndef MD25_SANDBOX_STOCK_LUA_H
#define MD25_SANDBOX_STOCK_LUA_H

#include "sandbox/lua_build.h"

// Wraps the pattern and metatable functions, so that what they may cost is bounded from outside.
void mdi_guard_stock_lua(lua_State *L);

#endif
