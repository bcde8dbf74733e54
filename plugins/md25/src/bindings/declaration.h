// The md25 module, and the table of rules that a file returns.
#ifndef MD25_BINDINGS_DECLARATION_H
#define MD25_BINDINGS_DECLARATION_H

#include "bindings/context.h"

// Pushes a table of the modules that need no file, for mdi_open_require.
void mdi_push_builtin_modules(lua_State *L);

// Pops what a rule file returned, and declares its inputs, state, settings and updates in the
// context. Reports each of its needs that the character does not meet.
void mdi_declare_rules(lua_State *L);

#endif
