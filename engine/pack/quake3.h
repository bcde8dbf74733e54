// The parts of the target for OpenArena. plugins/quake3/packed_folder.h says what they write.
#ifndef ENGINE_PACK_QUAKE3_H
#define ENGINE_PACK_QUAKE3_H

#include "pack/package.h"

#define QUAKE3_START_FILE "md25.cfg" // in GAME_FOLDER; it starts a match against bots

// Adds each image in the form that the engine reads, and the shaders that name them.
void quake3_add_skins(package *packed, bundle *game_files);

void quake3_print_start(const package *packed, const char *folder);

#endif
