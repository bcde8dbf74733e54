// A mod: a folder of rules and sidecars, laid over a character that lives elsewhere.
#ifndef ENGINE_MOD_H
#define ENGINE_MOD_H

#include "mod/manifest.h"
#include "play/plugin_host.h"

// A zeroed one is no mod.
typedef struct mod {
  char *root;       // on disk, as path.h has it
  manifest written; // as in the file
  manifest placed;  // the same, with each place on disk as seen from the working folder
} mod;

bool mod_is_at(const char *folder);

// Returns false after reporting an error. Free the mod either way.
bool mod_read(mod *self, const char *folder);

// Plans a mod of a character as the user typed it, or of the demo if that is NULL, which needs
// `games`. Nothing is written, and `rules` and `scenario` are left for the caller. Returns false
// after reporting an error; free the mod either way.
bool mod_plan(mod *self, const char *folder, const host *owner, const char *character,
              const char *const *games, int game_count);

void mod_free(mod *self);

// Puts the mod on top of the search path, over its character. Its games must be there already, and
// it must outlive the host.
void mod_lay_over(const mod *self, host *owner);

// Opens a host with the mod's games, then the user's `games`, then the mod. Returns false after
// reporting an error; close the host either way.
bool mod_open_host(const mod *self, host *owner, const char *const *games, int game_count);

#endif
