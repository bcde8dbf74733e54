// first, variants and cue_time: methods that ask what a part or the rig has, and change nothing.
#ifndef MD25_BINDINGS_QUESTIONS_H
#define MD25_BINDINGS_QUESTIONS_H

#include "bindings/context.h"

// Adds them to the table on top of the stack.
void mdi_add_questions(lua_State *L);

#endif
