// Opening a mod in the program's host, and planning a new one.
#ifndef ENGINE_MOD_H
#define ENGINE_MOD_H

#include "play/plugin_host.h"
#include "plugins/files/src/mod.h"

// `path` is a folder or an archive.
bool mod_is_at(const char *path);

// Returns false after reporting an error. Free the mod either way.
bool mod_read(mod *self, const char *path);

// Plans a mod of a character as the user typed it, or of the demo if that is NULL, which needs
// `games`. Nothing is written, and `rules` and `scenario` are left for the caller. Returns false
// after reporting an error; free the mod either way.
bool mod_plan(mod *self, const char *folder, const host *owner, const char *character,
              const char *const *games, int game_count);

// An output_writer, whose `user` is a manifest.
bool manifest_write(FILE *stream, void *user);

// Puts the mod on top of the search path, over its character. Its games must be there already, and
// it must outlive the host.
void mod_lay_over(const mod *self, host *owner);

// Opens a host with the mod's games, then the user's `games`, then the mod. Returns false after
// reporting an error; close the host either way.
bool mod_open_host(const mod *self, host *owner, const char *const *games, int game_count);

#endif
