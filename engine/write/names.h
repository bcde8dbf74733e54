// Naming the scenes and files that are written.
#ifndef ENGINE_NAMES_H
#define ENGINE_NAMES_H

#include "plugins/files/src/name_set.h"

// Adds a name in lower case. Returns false if the set had it, so that no two differ only in case.
bool name_claim(name_set *taken, const char *name);

// The length of a path without its file's ending, which starts at the last dot.
int name_stem_length(const char *path);

#endif
