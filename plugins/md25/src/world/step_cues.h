// Collects the cues of a step, for the host to read and for senders to send.
#ifndef MD25_WORLD_STEP_CUES_H
#define MD25_WORLD_STEP_CUES_H

#include "world/world.h"

// Call them in this order. The middle two go round each actor's tick, with the count of cues before
// it as `first`.
void mdi_begin_step_cues(md25_world *world);
cue_output mdi_begin_actor_cues(md25_world *world, md25_actor id);
void mdi_end_actor_cues(md25_world *world, int first, bool tick_succeeded);
void mdi_end_step_cues(md25_world *world);

// Gives a new sender the cues that its actor has had lately.
void mdi_send_early_cues(const md25_world *world, md25_actor id, sender *to);

#endif
