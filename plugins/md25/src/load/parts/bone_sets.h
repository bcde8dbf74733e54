// Parts that are sets of another's bones, spines, and scenes that move only some bones.
#ifndef MD25_LOAD_BONE_SETS_H
#define MD25_LOAD_BONE_SETS_H

#include "load/layout.h"
#include "model/character.h"

// Looks up the names in each scene's @bones. With a NULL mesh it does nothing.
void mdi_resolve_masks(loader *load, const md25_mesh *mesh, scene_list *scenes);

// Sets up a part that is a set of its parent's bones. The parent must be loaded already.
void mdi_make_bone_set(const layout *found, md25_character *character, int index);

// Once every part has its model: finds the spines, and shares out each model's triangles.
void mdi_finish_bone_sets(const layout *found, md25_character *character);

// Gives a lone skeletal model the set "torso", if it has an upper body. It stands upright in
// `pose`. The character must have room for one more part and track.
void mdi_add_found_torso(layout *found, md25_character *character, int pose);

#endif
