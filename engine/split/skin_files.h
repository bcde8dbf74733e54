// A classic player's skins, copied as they are under MD2.5's names.
#ifndef ENGINE_SPLIT_SKIN_FILES_H
#define ENGINE_SPLIT_SKIN_FILES_H

#include "bake/bundle.h"
#include "split/source_player.h"

// What an image is called once `suffix` follows its stem: "grunt_l.pcx". The caller frees it. NULL
// gives NULL.
char *images_name(const char *path, const char *suffix);

// Adds a copy of an image. These return false after reporting an error.
bool images_copy(const source_player *player, const char *path, const char *name, bundle *files);

// Adds each of the body's skins once for each part, and its icon.
bool images_copy_skins(const source_player *player, bundle *files);

#endif
