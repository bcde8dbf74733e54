// The attachment "muzzle", for a weapon that has none.
#ifndef MD25_LOAD_MUZZLE_H
#define MD25_LOAD_MUZZLE_H

#include "model/model.h"
#include "model/scene.h"

#define MUZZLE "muzzle"

// `from` names a tag to copy, or else a scene in which the weapon points along +X; the muzzle is
// then at its front. A skeletal model, or a speck, gets none.
void mdi_guess_muzzle(loader *load, model *weapon, const scene_list *scenes, const char *from);

#endif
