// A mod that check has come upon, on disk or in an archive, with a host of its own.
#ifndef ENGINE_CHECK_FOUND_MOD_H
#define ENGINE_CHECK_FOUND_MOD_H

#include "mod/mod.h"

// It points to itself, so it must stay where it was opened.
typedef struct found_mod {
  host host; // whose last root is the mod's folder
  mod mod;   // its `placed` paths are for that host
} found_mod;

// `folder` is a path on `search`, which must outlive the mod, and holds a manifest. `games` are the
// user's. Returns false after reporting an error; close the mod either way.
bool found_mod_open(found_mod *self, const search_path *search, const char *folder,
                    const char *const *games, int game_count);
void found_mod_close(found_mod *self);

// These return false after reporting that what the manifest names is not there.
bool found_mod_has_character(const found_mod *self);
bool found_mod_has_rules(const found_mod *self);

// Returns false if it names none, or after reporting an error. Free the scenario either way.
bool found_mod_load_scenario(const found_mod *self, scenario *result);

#endif
