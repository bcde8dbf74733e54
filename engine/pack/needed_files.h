// The files that a character and its rules use, wherever they are.
#ifndef ENGINE_PACK_NEEDED_FILES_H
#define ENGINE_PACK_NEEDED_FILES_H

#include "play/plugin_host.h"

// Adds their paths: models, sidecars, every skin, and the Lua that the rules read as they load. It
// reports nothing. `rules` is NULL for the character's own. `strays` gains the images that count as
// skins only because they lie beside a lone model, and that do not fit it.
void needed_files_find(host *owner, const char *character, const char *rules, name_set *paths,
                       name_set *strays);

#endif
