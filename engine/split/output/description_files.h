// Carrying a classic player's character.lua, and any character.NAME.lua, over to its split form.
#ifndef ENGINE_SPLIT_DESCRIPTION_FILES_H
#define ENGINE_SPLIT_DESCRIPTION_FILES_H

#include "split/body/anatomy.h"
#include "split/source/source_player.h"

// Adds those files, and the models of the parts that they add. What cannot be carried over gets a
// warning. Returns false after reporting an error.
bool description_files_add(const source_player *player, const anatomy *biped, bundle *files);

#endif
