// play, oneshot, has, duration and cue: the methods of parts and of the rig that deal with scenes.
#ifndef MD25_BINDINGS_PLAY_H
#define MD25_BINDINGS_PLAY_H

#include "bindings/context.h"

// Each adds methods to the table on top of the stack.
void mdi_add_part_methods(lua_State *L);
void mdi_add_rig_methods(lua_State *L);

// As part:play, with the scene at `index` on the stack. `self` is NULL for the rig.
void mdi_play_scene(lua_State *L, const part *self, int index, play_request wanted);

// md25.cycle(list, event)
int mdi_cycle(lua_State *L);

#endif
