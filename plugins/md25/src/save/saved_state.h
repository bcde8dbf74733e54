// Lua's plain data, as a saved actor holds it. docs/saving.md has the format.
#ifndef MD25_SAVE_SAVED_STATE_H
#define MD25_SAVE_SAVED_STATE_H

#include "base/byte_stream.h"
#include "sandbox/sandbox.h"

// Pops a table. Raises an error unless it is plain data.
void mdi_save_table(lua_State *L, byte_stream *to);
void mdi_push_saved_table(lua_State *L, byte_stream *from);

#endif
