// Listing the files in and below a folder that are worth packing.
#ifndef ENGINE_PACK_FILE_WALK_H
#define ENGINE_PACK_FILE_WALK_H

#include "plugins/files/src/search_path.h"

// Adds paths that start with `folder`, from the search path's roots from `first_root` on. It passes
// over hidden files, backups, archives, other mods and games. Returns false after reporting an
// error.
bool file_walk(const search_path *search, int first_root, const char *folder, bool recursive,
               name_set *paths);

// Whether a file is of a kind that games and md25 only read as data, or is a text for people. That
// leaves out libraries and files of console commands.
bool file_is_data(const char *path);

#endif
