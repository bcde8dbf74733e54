// A program's actors share one limit on memory. When it is reached, the actors that hold the memory
// are halted, and not whichever one was running.
#ifndef MD25_ACTOR_MEMORY_LIMIT_H
#define MD25_ACTOR_MEMORY_LIMIT_H

#include "actor/actor.h"

// Collects the garbage, and says whether what is left is still too near the limit.
bool mdi_is_short_of_memory(program *rules);

// Halts the actors with the largest states until there is room. If the rule file's own variables
// hold the memory, that is all of them.
void mdi_halt_largest_actors(program *rules);

// Makes a sandboxed call for the host that runs no rules and only reads or copies a state. Any
// state that rules can build must pass, so it has no limit on instructions, and room for the
// copies.
bool mdi_call_on_state(program *rules, lua_CFunction function, void *job);

#endif
