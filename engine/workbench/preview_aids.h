// What helps the eye to judge a scene that is previewed: a floor that moves under it, and a ghost
// of another pose.
#ifndef ENGINE_PREVIEW_AIDS_H
#define ENGINE_PREVIEW_AIDS_H

#include "session/session.h"

#include <cglm/struct.h>

// Moves the floor under an actor, by moving the actor over it. `way` is the ground's, in the model
// of the numbered part, as a stride gives it; if it is zero the ground goes backwards. `distance`
// is in that model's units, and is negative for a scene that is scrubbed back.
void preview_move_floor(posed_actor *shown, int part, vec2s way, double distance);

// Makes `ghost` the numbered part alone, where it is in `shown`, but in one stored pose. With a
// loop's first pose over its last, the ghost shows just where the seam jumps.
void preview_ghost(md25_pose *ghost, const md25_pose *shown, int part, int stored_pose);

#endif
