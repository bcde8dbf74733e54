// The scenes that carry a player over the ground, each with its @speed and its footsteps.
#ifndef ENGINE_GAITS_H
#define ENGINE_GAITS_H

#include "bake/legs/stances.h"

// The run, the walk and the crouched walk, forwards, sideways and between; and any jog.
void gaits_add(leg_work *work);

#endif
