// Standing a character up, facing +X, and finding its four limbs.
#ifndef ENGINE_RIG_UPRIGHT_H
#define ENGINE_RIG_UPRIGHT_H

#include "bake/rig/build.h"
#include "bake/rig/roles.h"

// Turns the file's `placement`, and fills in the rig's arms and legs, but for their tips. Returns
// false after reporting an error.
bool find_limbs(rig *self, const bool *left_out, const bone_roles *chosen, recipe *choices);

// Reports that a file is no humanoid, with why and what to try. Returns false.
bool refuse_shape(const gltf *file, const recipe *choices, const char *why);

#endif
