// For a build that links the system's Lua or the host's, which lacks md25's edits. It does not
// report the work that its library functions do, and needs stand-ins for lua_build.h's calls.
#ifndef MD25_SANDBOX_UNEDITED_LUA_H
#define MD25_SANDBOX_UNEDITED_LUA_H

#include "sandbox/lua_build.h"

// Wraps the pattern and metatable functions, so that what they may cost is bounded from outside.
void mdi_guard_unedited_lua(lua_State *L);

#endif
