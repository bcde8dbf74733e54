// Userdata that stand for tables, so that rules can read what they may not change, and a mistyped
// key is an error.
#ifndef MD25_SANDBOX_PROXIES_H
#define MD25_SANDBOX_PROXIES_H

#include "sandbox/errors.h"
#include "sandbox/unknown_names.h"

// Replaces the table on top with a proxy that refuses writes. `kind` is what errors call its keys.
// `missing` is called for a key that the table lacks, with `kind` as its upvalue.
void mdi_make_read_only(lua_State *L, const char *kind, lua_CFunction missing);

// The usual `missing`: it raises an error that names the nearest key.
int mdi_refuse_unknown_key(lua_State *L);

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
