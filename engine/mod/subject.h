// A character and its rules, loaded to be described. Only errors are reported.
#ifndef ENGINE_SUBJECT_H
#define ENGINE_SUBJECT_H

#include "play/plugin_host.h"

// It points to itself, so it must stay where it was opened.
typedef struct subject {
  const host *owner;
  const md25_api *api;
  md25_character *character;
  md25_world *world;
  md25_rules *rules; // NULL until they are loaded

  char *first_lua;   // the first path at which rules were looked for
  name_set lua_read; // the paths that were found
  host lender;       // passes the plugin's calls on to the owner
} subject;

// Paths are as the user typed them, or NULL for the usual. These return false after reporting an
// error. Close the subject either way.
bool subject_open(subject *self, const host *owner, const char *character);
bool subject_load_rules(subject *self, const char *rules);
void subject_close(subject *self);

#endif
