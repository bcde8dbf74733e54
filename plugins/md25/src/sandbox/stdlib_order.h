// pairs, next and table.sort, in an order that follows from a table's contents alone. Lua's own
// depend on its history, so a saved actor would not go on as it did.
#ifndef MD25_SANDBOX_STDLIB_ORDER_H
#define MD25_SANDBOX_STDLIB_ORDER_H

#include "sandbox/lua_build.h"

// Replaces those three. `table` is a global by then.
void mdi_order_library(lua_State *L);

// Pushes a list of a table's keys, in the order that `pairs` gives. Returns how many.
int mdi_push_sorted_keys(lua_State *L, int table);

// Drops the lists that traversals have kept, so that no call pays less for what another has done.
void mdi_forget_sorted_keys(lua_State *L);

#endif
