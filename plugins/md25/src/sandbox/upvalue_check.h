// Notices when rules change a module-level variable. All actors share those, and saving or
// rewinding an actor would miss them.
#ifndef MD25_SANDBOX_UPVALUE_CHECK_H
#define MD25_SANDBOX_UPVALUE_CHECK_H

#include "sandbox/sandbox.h"

typedef struct watch {
  struct watched *items; // from the host's allocator
  int count, capacity;
  int values;  // a reference in the Lua registry: each item's table or function
  int next;    // the item to look at first
  bool found;  // some variable has changed, so no two ticks can be trusted to do the same
  int files;   // that had loaded when it began. Later ones are not watched, and so count as `found`
  int overrun; // how much more than their share the latest looks took
} watch;

// Watches all that can be reached from the list of functions on top of the stack, which is popped.
void mdi_watch_begin(lua_State *L, watch *w);

// Looks at a few hundred values, from where it left off, and warns of each variable once.
void mdi_watch_look(sandbox *box, watch *w);

#endif
