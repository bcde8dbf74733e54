// Errors for a name that a rule has mistyped, which suggest a close one or list the valid ones.
#ifndef MD25_SANDBOX_UNKNOWN_NAMES_H
#define MD25_SANDBOX_UNKNOWN_NAMES_H

#include "base/text.h"
#include "sandbox/lua_build.h"

// Like luaL_tolstring, but shows no addresses, which differ from run to run.
const char *mdi_push_text(lua_State *L, int index);

// Raises: unknown KIND "wanted"; and then what mdi_advise says.
_Noreturn void mdi_raise_unknown(lua_State *L, const char *kind, const suggestion *nearest);

// Raises that for the key at `key`, choosing among the string keys of the table at `valid`.
_Noreturn void mdi_raise_unknown_key(lua_State *L, const char *kind, int key, int valid);

// Which of `names` the key at `index` is. Raises an error if it is none of them.
int mdi_check_key(lua_State *L, int index, const char *kind, const char *const *names, int count);

#endif
