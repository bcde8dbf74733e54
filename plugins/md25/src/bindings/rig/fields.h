// A part's fields in Lua: those of its slots, `aim`, and each of pose/part_fields.h.
#ifndef MD25_BINDINGS_FIELDS_H
#define MD25_BINDINGS_FIELDS_H

#include "bindings/context.h"

// Adds each field's name to the table on top of the stack, with a number for the next two to read.
void mdi_add_field_names(lua_State *L);

// A part's __index and __newindex. Their upvalue is that table.
int mdi_read_field(lua_State *L);
int mdi_write_field(lua_State *L);

// Gives their defaults to the fields that `before` shows as written, and that `anim` does not.
void mdi_reset_unwritten(anim_state *anim, const part_state *before);

#endif
