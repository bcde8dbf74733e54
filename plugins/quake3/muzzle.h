// Where a character's shots come from.
#ifndef QUAKE3_MUZZLE_H
#define QUAKE3_MUZZLE_H

#include "engine.h"
#include "part_vertices.h"

// Moves a flash from the game's own weapon to the pose's attachment "muzzle" or "flash". With
// neither it goes to the vertex that reaches furthest its way: the tip of a gun, or a hand.
void move_to_muzzle(q3_model *flash, const md25_pose *pose, const float origin[3],
                    part_vertices *scratch);

#endif
