// One step of one actor: a tick of its rules unless it is asleep, and its scenes' cues.
#ifndef MD25_ACTOR_TICK_H
#define MD25_ACTOR_TICK_H

#include "actor/actor.h"

// Times here, those of cues included, are on the actor's clock.

// Runs the rules once. Returns false if they failed, and then the actor keeps its last good pose.
bool mdi_tick(actor *a, double now, cue_output cues);

// For an actor that is asleep: gives the cues since a->last_tick, and runs no Lua.
void mdi_skip_tick(actor *a, double now, cue_output cues);

// When the actor next needs either of those: to wake, or for a cue. Minus infinity if it is awake.
double mdi_next_tick_due(const actor *a, double now);

#endif
