// Finding the characters in folders and archives, and passing over guns, props and gibs.
#ifndef ENGINE_SURVEY_FINDER_H
#define ENGINE_SURVEY_FINDER_H

#include "play/plugin_host.h"
#include "survey/verdict.h"

typedef struct candidate {
  char *path;    // for the plugin
  char *archive; // on disk, which must be on the search path for that to be found; or NULL
  char *name;    // for people: its path as the user would type it
  character_kind kind;
} candidate;

// A zeroed one is empty.
typedef struct candidate_list {
  candidate *items;
  int count;
  name_set visited; // the real paths of folders on disk
} candidate_list;

// Adds what is in a folder or an archive, or a model itself. Returns false after reporting an
// error.
bool candidates_find(candidate_list *self, host *owner, const char *typed);
void candidates_free(candidate_list *self);

#endif
