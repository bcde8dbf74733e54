// The parts of the target for OpenArena. plugins/quake3/packed_folder.h says what they write.
#ifndef ENGINE_PACK_QUAKE3_H
#define ENGINE_PACK_QUAKE3_H

#include "pack/package.h"

// Starts a match against bots. Its folder, in GAME_FOLDER, is one that the wrapper writes into.
#define QUAKE3_START_FILE "md25/match.cfg"

// Adds each image in the form that the engine reads, and the shaders that name them.
void quake3_add_skins(package *packed, bundle *game_files);

#endif
