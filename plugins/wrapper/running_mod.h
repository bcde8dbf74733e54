// A mod as it runs inside a game: loaded from the folder that `md25 pack --for` wrote, and loaded
// again whenever one of its files is saved.
#ifndef WRAPPER_RUNNING_MOD_H
#define WRAPPER_RUNNING_MOD_H

#include "game_table.h"

#include <md25/files.h>

typedef struct mod_setup {
  const char *folder; // the packed one, which holds the wrapper and md25-mod.txt
  const char *source; // the mod that it was packed from, to run its edits too; or NULL or ""
  const char *table;  // the game_table's path, on the search path
  const char *const *table_kinds;
  bool no_skins;

  // Shows one line on the game's console. It starts with "md25: ", has no line end, and may hold
  // text from a mod's files.
  void (*print)(const char *line);
} mod_setup;

typedef struct running_mod running_mod;

// Copies the paths. A broken mod prints its error, and has no world until it is mended. Returns
// NULL only if memory runs out.
running_mod *running_mod_open(const mod_setup *setup);
void running_mod_close(running_mod *mod); // NULL is ignored

typedef enum mod_change {
  MOD_UNCHANGED, // or a save had an error, which was printed, and the mod runs on as it was
  MOD_RELOADED,  // actors carry on, but meshes, skins and the table are new
  MOD_REPLACED   // the world is new too, so every actor must be made again
} mod_change;

// Call it once a frame, between steps.
mod_change running_mod_poll(running_mod *mod);

// Steps the world, and returns whether to show its actors. That is false while the mod is broken,
// which includes rules that have never yet run without an error, or not for half a second.
bool running_mod_step(running_mod *mod, double now);

// These last until a poll finds a change. The first three are NULL while the mod is broken.
md25_world *running_mod_world(const running_mod *mod);
md25_rules *running_mod_rules(const running_mod *mod);
const md25_character *running_mod_character(const running_mod *mod);
const game_table *running_mod_table(const running_mod *mod);
const md25_host *running_mod_host(const running_mod *mod); // reads the mod's files

// A game offers all that it knows, and rules take what they want. So this returns no input, which
// the setters ignore, for a name that the rules do not declare.
md25_input running_mod_input(const running_mod *mod, const char *name);

// Prints which character and rules are in use, and the error that stands, if any.
void running_mod_describe(running_mod *mod);

#endif
