// part:move(scenes, speed, options), which plays scenes so that their feet plant on the ground.
#ifndef MD25_BINDINGS_MOVE_H
#define MD25_BINDINGS_MOVE_H

#include "bindings/context.h"

int mdi_move(lua_State *L);

#endif
