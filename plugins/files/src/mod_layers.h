// Putting a mod on a search path, which it must outlive. The user's own games go between the two
// calls.
#ifndef MD25_FILES_MOD_LAYERS_H
#define MD25_FILES_MOD_LAYERS_H

#include "mod.h"

// Adds the games that the manifest names. Returns false if one is an archive that cannot be used,
// which is reported.
bool mod_add_games(const mod *self, search_path *search);

// Puts the mod on top, over its character.
void mod_add_layers(const mod *self, search_path *search);

#endif
