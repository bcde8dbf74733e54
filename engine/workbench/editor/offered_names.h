// The names of scenes and cues that some rules look for, found in their text. They are only offered
// to the user, so a miss or a stray one does no harm.
#ifndef ENGINE_OFFERED_NAMES_H
#define ENGINE_OFFERED_NAMES_H

#include "plugins/files/src/file_watch.h"

// In the order in which they were found, each once. A zeroed one is empty.
typedef struct name_list {
  char (*names)[32];
  int count;
} name_list;

// Leaves out a name that is empty, too long, or there already in any letter case.
void name_list_add(name_list *self, const char *name, size_t length);
bool name_list_has(const name_list *self, const char *name);

typedef struct offered_names {
  name_list scenes, cues;
  name_list loops, oneshots; // the scenes that are known to loop, and to play once
} offered_names;

// Adds the literal names that Lua source plays or waits for, and those in its remarks
// "-- looping scenes: NAME...", "-- one-shot scenes: NAME..." and "-- cues: NAME...".
void offered_names_read(offered_names *self, const char *source);

// Reads each Lua file that a load has asked for. The cues start with a few that games often use.
offered_names offered_names_of_rules(const watch *loaded);
void offered_names_free(offered_names *self);

#endif
