// A part's methods for bones. Controls last for one tick, so rules give them on every tick.
#ifndef MD25_BINDINGS_BONE_METHODS_H
#define MD25_BINDINGS_BONE_METHODS_H

#include "bindings/context.h"

// Adds them to the table on top of the stack.
void mdi_add_bone_methods(lua_State *L);

#endif
