// Warns of a state that could not be saved, long before any host tries.
#ifndef MD25_SAVE_SAVABLE_STATE_H
#define MD25_SAVE_SAVABLE_STATE_H

#include "actor/actor.h"

void mdi_check_savable(const actor *a);

// The same, for after each tick. A state of over a few KiB is looked at only every so many ticks.
void mdi_watch_savable(const actor *a);

#endif
