// Plain weapons, sized to a character that has none, and added to its file.
#ifndef ENGINE_MADE_WEAPONS_H
#define ENGINE_MADE_WEAPONS_H

#include "bake/weapons/weapons.h"

// The caller names them, and frees their lists of primitives.
weapon make_gun(rig *body, body_side hand);
weapon make_grenade(rig *body, body_side hand);

#endif
