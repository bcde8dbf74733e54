// Telling what a character holds from the character.
#ifndef ENGINE_RIG_HELD_H
#define ENGINE_RIG_HELD_H

#include "bake/rig/rig.h"

// Marks the primitives that could mislead a search for limbs: what is named as a weapon, and the
// rigid pieces of a skinned character. The caller frees the result.
bool *find_trappings(const gltf *file);

// Fills in `is_prop`, once the arms are known. Returns false after reporting an error.
bool find_props(rig *self, recipe *choices);

#endif
