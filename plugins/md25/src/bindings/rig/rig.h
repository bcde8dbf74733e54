// `rig` and its parts, put together from their fields and methods.
#ifndef MD25_BINDINGS_RIG_H
#define MD25_BINDINGS_RIG_H

#include "bindings/context.h"

void mdi_push_rig_proxy(lua_State *L);

// md25.character: a rig that only answers questions, and so can be used while rules load.
void mdi_push_character_proxy(lua_State *L);

#endif
