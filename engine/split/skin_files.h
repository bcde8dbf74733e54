// A classic player's skins, copied as they are under MD2.5's names.
#ifndef ENGINE_SPLIT_SKIN_FILES_H
#define ENGINE_SPLIT_SKIN_FILES_H

#include "split/source_player.h"

// By its ending.
bool skin_is_image(const char *path);

// A file's name without its folder or its ending. The caller frees it.
char *skin_stem(const char *path);

// What an image is called once `suffix` follows its stem: "grunt_l.pcx". The caller frees it. NULL
// gives NULL.
char *skin_file_name(const char *path, const char *suffix);

// Adds a copy of an image. These return false after reporting an error.
bool skin_copy(const source_player *player, const char *path, const char *name, bundle *files);

// Adds each of the body's skins once for each part, and its icons.
bool skin_copy_all(const source_player *player, bundle *files);

#endif
