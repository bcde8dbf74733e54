// The part of Lua's standard library that rules get.
#ifndef MD25_SANDBOX_STDLIB_H
#define MD25_SANDBOX_STDLIB_H

#include "sandbox/limits.h"
#include "sandbox/stdlib_order.h"
#include "sandbox/unknown_names.h"

// Makes the globals. Until mdi_push_environment, they are an ordinary table that C can add to.
void mdi_open_stdlib(lua_State *L);

// As math.random() gives: from 0, up to but not including 1.
double mdi_random_fraction(lua_State *L);

// Pushes the read-only view of the globals that every file runs in.
void mdi_push_environment(lua_State *L);

// Replaces the table on top with a view that refuses writes and names unknown keys, as a `kind`.
void mdi_make_read_only(lua_State *L, const char *kind);

// Gives the userdata below the two values on top a sealed metatable, with them as its __index and
// __newindex, and pops them. `name` is what Lua's own messages call it.
void mdi_seal_proxy(lua_State *L, const char *name);

// Pops a function, which the table below it will call for any key that it lacks.
void mdi_catch_missing_keys(lua_State *L);

// Makes any key that the table on top lacks an error, which names the nearest as a `kind`.
void mdi_name_unknown_keys(lua_State *L, const char *kind);

// In an __index or __newindex whose first upvalue is a table, pushes what that has for the key, and
// returns its type. If it has nothing, raises an error that names the nearest key.
static inline int mdi_push_known(lua_State *L, const char *kind) {
  lua_pushvalue(L, 2);
  int type = lua_rawget(L, lua_upvalueindex(1));
  if (type == LUA_TNIL) mdi_raise_unknown_key(L, kind, 2, lua_upvalueindex(1));
  return type;
}

#endif
