// The plugin, loaded at run time, and what the program lends it: files and a place to report.
#ifndef ENGINE_PLUGIN_HOST_H
#define ENGINE_PLUGIN_HOST_H

#include "base/system.h"
#include "files/typed_path.h"
#include "play/gltf_models.h"
#include "play/scenario.h"
#include "plugins/files/src/file_host.h"

#include <md25/plugin.h>

// It points to itself, so it must stay where it was opened.
typedef struct host {
  file_host files; // first, as the callbacks take it for the whole
  const md25_api *api;
  md25_host callbacks; // for the plugin, which gets each glTF converted
  md25_host raw_files; // the same, but every file comes as it is
  gltf_models gltfs;
  search_path search;
  name_set *files_read; // if not NULL, gains the path of each file that the plugin finds

  bool lacks_a_game; // an archive that was given as a game is damaged, and was left out

  const char *overlaid; // a mod's character: this path is never looked for on disk
  const char *mod_root; // that mod's folder, or NULL

  md25_cache *cache;     // for host_load_cached, or NULL
  uint64_t cached_roots; // a hash of the search path that it is of

  void *library;
} host;

// `games` are folders or archives, of which the last wins. Returns false after reporting an error;
// close the host either way.
bool host_open(host *self, const char *const *games, int game_count);
void host_close(host *self);

// Lays more games on top, which the user named. Returns false after reporting an error.
bool host_add_named_games(host *self, const char *const *games, int count);

// If a path on disk leads into a game's "models", "players" or "progs" folder, lays that game
// beneath all the others, so that its weapons and skins are found. It takes the place of the game
// from any earlier call.
void host_add_game_around(host *self, const char *typed);

// Turns a path that the user typed into one for the plugin, which the caller frees. `what` names
// the thing wanted. Returns NULL after reporting an error.
char *host_locate(const host *self, const char *typed, const char *what);

// The same for rules, where a bare word, such as "minimal", may name a file in scripts/anim.
char *host_locate_rules(const host *self, const char *typed);

extern const char host_demo_character[]; // its path

// Whether a character is one part, or is that and a lone skeleton's torso, which has no triangles.
bool host_is_one_model(const host *self, const md25_character *character);

// Loads a character of one model, with no skins. Returns NULL after reporting an error.
md25_character *host_load_model(const host *self, const char *typed);

// Loads a character from a path that the user typed, or the demo if that is NULL. `options` may be
// NULL. Returns NULL after reporting an error.
md25_character *host_load_character(const host *self, const char *typed,
                                    const md25_character_options *options);

// Loads from a path for the plugin, for a command that loads many characters while no file changes.
// Folders are listed and shaders read once for them all, until the search path changes.
md25_character *host_load_cached(host *self, const char *path,
                                 const md25_character_options *options);

// Loads the rules that the user typed, or the character's own if that is NULL. Returns NULL after
// reporting an error.
md25_rules *host_load_rules(const host *self, md25_world *world, const md25_character *character,
                            const char *typed);

// From a path for the plugin, or from one that the user typed. These return false after reporting
// an error; free the scenario either way.
bool host_read_scenario(const host *self, const char *path, scenario *result);
bool host_load_scenario(const host *self, const char *typed, scenario *result);

#endif
