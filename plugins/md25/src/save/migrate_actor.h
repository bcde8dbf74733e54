// Moves an actor over to rules that have been loaded again, in another Lua state. Whatever has a
// name that both the old files and the new know is kept.
#ifndef MD25_SAVE_MIGRATE_ACTOR_H
#define MD25_SAVE_MIGRATE_ACTOR_H

#include "actor/actor.h"

// Makes a copy of an actor under another program. Returns NULL after reporting an error.
actor *mdi_migrate_actor(program *rules, const actor *original);

// The next two serve for restoring a save as well. They may raise an error.

// Gives an actor an input that it had under other rules, if these have it too. One that the host
// has never set keeps its new default. A text is copied. An event has `fresh` happenings, which
// have `replaced` those times.
void mdi_migrate_input(actor *a, const md25_input_info *was, input_value value,
                       const double *replaced, int fresh);

// Pops the state that an actor had under other rules and, above that, those rules' defaults. The
// actor keeps what its own rules declare.
void mdi_migrate_state(actor *a);

#endif
