// The four falls of a player. Each ends on the floor.
#ifndef ENGINE_DEATHS_H
#define ENGINE_DEATHS_H

#include "bake/legs/stances.h"

// It needs the work's standing and crouched poses.
void deaths_add(leg_work *work);

#endif
