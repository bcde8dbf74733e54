// Knows which files a character, its rules and a scenario came from, loads them again when they are
// saved, and remembers what is wrong with them until that is mended.
#ifndef ENGINE_RELOADER_H
#define ENGINE_RELOADER_H

#include "play/simulation.h"
#include "plugins/files/src/file_watch.h"

// The host points to it, so it must stay where it was opened.
typedef struct reloader {
  host *owner;
  simulation_setup setup;
  watch files, scenario_file, manifest_file;
  uint64_t manifest_hash;       // of the mod's manifest, as it was last saved
  char saved[64];               // the name of a file that was last saved
  char *fault, *scenario_fault; // the message that refused the last save; NULL if none did
} reloader;

// Open it before loading anything, since it watches what the plugin asks the host for.
void reloader_open(reloader *self, host *owner, const simulation_setup *setup);
void reloader_close(reloader *self);

// Whether the character or its rules have been saved. If so, try to load them, and pass the result
// to reloader_end.
bool reloader_begin(reloader *self);
void reloader_end(reloader *self, bool loaded);

// Loads the character and its rules again into a world, and replaces `*character`. Returns the old
// one, for the caller to free. After an error, which it reports, it returns NULL and nothing has
// changed.
md25_character *reloader_reload_world(const reloader *self, md25_world *world,
                                      md25_character **character);

// Whether the scenario has been saved, and suits `declared`, which may be NULL. If so it replaces
// `*current`, and every playback of that must be made again.
bool reloader_load_scenario(reloader *self, scenario *current, inputs *declared);

// The error that refused the last save of either kind, or NULL.
const char *reloader_fault(const reloader *self);

#endif
