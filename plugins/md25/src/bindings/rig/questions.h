// Methods that ask what scenes a part or the rig has, and change nothing.
#ifndef MD25_BINDINGS_QUESTIONS_H
#define MD25_BINDINGS_QUESTIONS_H

#include "bindings/context.h"

// Each adds methods to the table on top of the stack. A part has the rig's and more.
void mdi_add_rig_questions(lua_State *L);
void mdi_add_part_questions(lua_State *L);

#endif
