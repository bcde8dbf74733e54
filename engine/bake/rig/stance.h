// Which way a character stands and faces.
#ifndef ENGINE_RIG_STANCE_H
#define ENGINE_RIG_STANCE_H

#include "bake/rig/build.h"

// Turns the whole model about its origin, by changing the file's `placement`.
void turn_model(gltf *file, versors turn);

// The level direction that an upright character faces. Its limbs need only be in pairs, with
// the first arm on the side of the first leg.
vec3s find_facing(const build *body, const rig *self);

// An exporter may leave the rest pose lying down, turned, or at another size or height than the
// clips have. If so, this moves the rest pose to where the clips stand, turns the model to keep it
// upright and facing +X, and returns true.
bool follow_clips(const rig *self);

#endif
