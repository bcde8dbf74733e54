// Files in the packed folder's GAME_FOLDER, where the engine finds images and sounds.
#ifndef QUAKE3_GAME_FOLDER_H
#define QUAKE3_GAME_FOLDER_H

#include <stdbool.h>
#include <stddef.h>

// `folder` is the packed one, and `path` is as the engine would ask for it.
bool game_folder_has(const char *folder, const char *path);
void game_folder_remove(const char *folder, const char *path);

// Returns false after printing an error.
bool game_folder_write(const char *folder, const char *path, const void *bytes, size_t size);

#endif
