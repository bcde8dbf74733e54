// Finding the bones between a character's limbs. Each function needs the rig's limbs, and what the
// functions above it find. The character must be upright and face +X.
#ifndef ENGINE_RIG_TRUNK_H
#define ENGINE_RIG_TRUNK_H

#include "bake/rig/build.h"

// The bone that the arms ride on, or should; NO_NODE if there is none.
int find_chest(const build *body, const rig *self);

// The lowest bone that carries the chest, lies above the hip joints, and carries no leg.
int find_waist(const build *body, const rig *self, int chest);

// NO_NODE if the legs and the waist have no parent to share.
int find_hips(const build *body, const rig *self, int waist);

// NO_NODE if the face is on the chest's own bone.
int find_head(const build *body, const rig *self, int chest);
int find_neck(const build *body, int chest, int head);

#endif
