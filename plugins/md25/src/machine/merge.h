// Gathers the machines that sets of rules declare, and merges those of one name.
#ifndef MD25_MACHINE_MERGE_H
#define MD25_MACHINE_MERGE_H

#include "machine/machine.h"

// Replaces each set of rules in refs.updates by its machines, as light userdata, and declares their
// keys in `state`. Call it after mdi_declare_rules. It pushes a list of every function that a tick
// may call.
void mdi_declare_machines(lua_State *L);

#endif
