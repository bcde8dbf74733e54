// `state`: each actor's plain data, under the keys that its rules declare.
#ifndef MD25_BINDINGS_STATE_H
#define MD25_BINDINGS_STATE_H

#include "bindings/context.h"

enum { MAX_STATE_DEPTH = 16 };

void mdi_push_state_proxy(lua_State *L);

// Pops an actor's table, and makes `state` stand for it. It allocates nothing, and so cannot fail.
void mdi_show_state(lua_State *L);

// Raises an error unless the value is plain data. `key` names it in the error.
void mdi_check_plain(lua_State *L, int index, const char *key);

// Pushes a copy of a value that mdi_check_plain has passed, which shares no table with it.
void mdi_push_copy(lua_State *L, int index);

#endif
