// `extends`: puts a set of rules and all that it extends in one order.
#ifndef MD25_BINDINGS_EXTENDS_H
#define MD25_BINDINGS_EXTENDS_H

#include "bindings/context.h"

typedef enum rule_order { BASES_FIRST, BASES_LAST } rule_order;

// Pushes a list of the rules at `index` and all that they extend, each once. In either order, the
// items of one `extends` keep theirs, unless one extends another.
void mdi_push_rule_sets(lua_State *L, int index, rule_order order);

#endif
