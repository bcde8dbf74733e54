// Bounds an actor without posing it, from the extents of the scenes that it plays.
#ifndef MD25_POSE_ACTOR_BOUNDS_H
#define MD25_POSE_ACTOR_BOUNDS_H

#include "pose/interpolate.h"

// Holds every third-person pose from the earlier step on, between the two and after the later.
md25_box mdi_actor_bounds(const step_pair *steps);

#endif
