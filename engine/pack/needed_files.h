// The files that a character and its rules use, wherever they are.
#ifndef ENGINE_PACK_NEEDED_FILES_H
#define ENGINE_PACK_NEEDED_FILES_H

#include "play/plugin_host.h"

// Adds their paths: models, sidecars, every skin, and the Lua that the rules read as they load. It
// reports nothing. `rules` is NULL for the character's own.
void needed_files_find(host *owner, const char *character, const char *rules, name_set *paths);

#endif
