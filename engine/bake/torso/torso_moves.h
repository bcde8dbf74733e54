// The scenes that a player's torso plays over any legs: aims, shots and other actions.
#ifndef ENGINE_TORSO_MOVES_H
#define ENGINE_TORSO_MOVES_H

#include "bake/clips/clips.h"
#include "bake/weapons/weapons.h"

// All that is no part of the torso is at rest in their poses. Ask clips_failed afterwards.
void add_torso_moves(move_list *moves, const rig *body, const weapon_list *weapons,
                     clip_library *clips);

#endif
