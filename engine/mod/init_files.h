// The files that md25 init gives a new mod.
#ifndef ENGINE_INIT_FILES_H
#define ENGINE_INIT_FILES_H

#include "files/new_files.h"
#include "mod/loaded_character.h"
#include "mod/mod.h"

// Writes every file of a planned mod. `loaded` is its character with that character's own rules,
// on a host that the mod lies over. Returns false after reporting an error.
bool init_files_write(new_files *files, mod *planned, loaded_character *loaded);

#endif
