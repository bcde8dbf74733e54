// Runs a machine for one tick of one actor. Lua runs only for the functions that it was given.
#ifndef MD25_MACHINE_RUN_H
#define MD25_MACHINE_RUN_H

#include "machine/trace.h"

enum { MAX_TRANSITIONS_IN_A_TICK = 64 };

// `state` is the place of the actor's state table on the stack. `trace` is NULL unless the actor is
// inspected. It may raise an error.
void mdi_run_machine(lua_State *L, machine *m, int state, machine_trace *trace);

#endif
