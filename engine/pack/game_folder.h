// A package as a folder that a game runs. A hidden list there has each file that pack wrote, with a
// checksum, so that the next pack can tell its own files from the game's and from the user's edits.
#ifndef ENGINE_PACK_GAME_FOLDER_H
#define ENGINE_PACK_GAME_FOLDER_H

#include "pack/package.h"

#define PACKED_LIST ".md25-packed"

// Adds the name of each file in the contents of such a list.
void game_folder_list_names(input_file list, name_set *names);

// Writes the files that differ, each by a rename, and removes those of the last pack that are no
// longer wanted: all of that, or nothing. To lose an edit, or a file that is not pack's, is an
// error without `force`. Returns false after reporting an error.
bool game_folder_write(const package *packed, const char *folder, bool force);

#endif
