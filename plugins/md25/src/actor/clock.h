// An actor's own clock carries on when the host's goes back, as on a change of map. Its slots,
// its events and whatever times its rules keep in `state` are all on its own clock, and so stay
// right. Times are converted wherever they pass between the actor and the host.
#ifndef MD25_ACTOR_CLOCK_H
#define MD25_ACTOR_CLOCK_H

#include "actor/actor.h"

// Counts an event that happened at a time on the host's clock. Returns false if memory has run out.
bool mdi_signal(actor *a, int input_index, double host_time);

// Call it before each tick, run or skipped. Returns the tick's time on the actor's clock, after
// moving anim.clock_offset on if the host's has gone back. A host that `is_replaying` will soon be
// back where it was, so for a short way the actor's clock goes back with it.
double mdi_advance_clock(actor *a, double host_time, bool is_replaying);

#endif
