// The shapes of hands and of what they hold, in the rest pose and the model's space.
#ifndef ENGINE_WEAPON_SHAPE_H
#define ENGINE_WEAPON_SHAPE_H

#include "bake/weapons/weapons.h"

// Where a hand would hold a pistol: the origin is the grip, +X runs on from the forearm, and +Z is
// the thumb's side.
mat4s grip_at_rest(const rig *body, body_side hand);

// The box about the body's vertices that mostly follow a node, or anything under it but an arm or
// the head. It is in the space that `transform` leads to, and has its least corner first.
void bound_flesh(const rig *body, int node, mat4s transform, vec3s box[2]);

// Three points for each of its triangles. Free the result.
vec3s *weapon_corners(const weapon *self, const gltf *file, int *count);

// Sets the muzzle and the length of a weapon from its primitives. Returns how like a gun its shape
// is: 0 for a ball or a disc, and up to 2 for something long that points where the forearm does.
float weapon_measure(weapon *self, const rig *body, body_side hand);

#endif
