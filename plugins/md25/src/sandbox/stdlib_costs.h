// Library functions loop in C, where the hook cannot stop them. So those whose loops have no small
// bound are wrapped or replaced, and pay for their work.
#ifndef MD25_SANDBOX_STDLIB_COSTS_H
#define MD25_SANDBOX_STDLIB_COSTS_H

#include "sandbox/lua_build.h"

// Replaces such functions in `string` and `table`, which are globals by then.
void mdi_meter_library(lua_State *L);

// Replaces `name` in the table on top with a closure, whose upvalue is the function that it was.
static inline void wrap_function(lua_State *L, const char *name, lua_CFunction wrapper) {
  lua_getfield(L, -1, name);
  lua_pushcclosure(L, wrapper, 1);
  lua_setfield(L, -2, name);
}

// Runs the wrapped function in the wrapper's own frame, so that its errors name the rule's line.
static inline int call_wrapped(lua_State *L) {
  return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

#endif
