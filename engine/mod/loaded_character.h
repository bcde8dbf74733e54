// A character and its rules, loaded so that init and types can describe them. No skins are sought,
// and only errors are reported.
#ifndef ENGINE_LOADED_CHARACTER_H
#define ENGINE_LOADED_CHARACTER_H

#include "play/plugin_host.h"

// It points to itself, so it must stay where it was opened.
typedef struct loaded_character {
  const host *owner;
  const md25_api *api;
  md25_character *character;
  md25_world *world;
  md25_rules *rules; // NULL until they are loaded

  char *first_lua;   // the first path at which rules were looked for
  name_set lua_read; // the paths that were found
  host recorder;     // notes those two, and passes the plugin's calls on to the owner
} loaded_character;

// Paths are as the user typed them, or NULL for the usual. These return false after reporting an
// error. Close it either way.
bool loaded_character_open(loaded_character *self, const host *owner, const char *character);

// The same, but without the scenes that any MODEL.NAME.framegroups adds.
bool loaded_character_open_plain(loaded_character *self, const host *owner, const char *character);
bool loaded_character_add_rules(loaded_character *self, const char *rules);
void loaded_character_close(loaded_character *self);

#endif
