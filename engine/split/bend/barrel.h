// Which way a player's weapons point.
#ifndef ENGINE_SPLIT_BARREL_H
#define ENGINE_SPLIT_BARREL_H

#include "split/body/grip.h"

// The direction near +X along which most of the weapons' long edges run in a pose. With no such
// direction, as for a ball or an axe, it is +X.
vec3s barrel_direction(const armoury *held, int pose);

#endif
