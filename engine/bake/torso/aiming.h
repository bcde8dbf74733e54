// Turning a level pose of the upper body to follow the view's pitch, and laying a gun on the view.
#ifndef ENGINE_AIMING_H
#define ENGINE_AIMING_H

#include "bake/moves/moves.h"
#include "bake/torso/upper_body.h"

// How much of a pose follows the view.
typedef enum aim_kind {
  AIM_LOOK, // the spine and the head
  AIM_ARMS, // the arms too
  AIM_GUN   // and the barrel is exactly on it
} aim_kind;

// Gives a move of one row more rows, an odd number. `gun` may be NULL.
void aim_rows(const upper_body *self, move *level, int rows, aim_kind kind, const weapon *gun);

// Turns the hand, and the gun in it if need be, until the barrel is at a pitch. If `upright`, the
// gun's top is up too; otherwise it rolls as little as it can.
void aim_gun(const upper_body *self, gltf_pose *pose, const weapon *gun, float pitch, bool upright);

// Turns the spare weapons in the hand to the view, in each pose of a move that has rows.
void aim_spares(const upper_body *self, move *aimed, const weapon_list *weapons);

// Moves the gun's hand without turning it, and the other hand too if it is on the gun.
void aim_move_hands(const upper_body *self, gltf_pose *pose, vec3s by);

#endif
