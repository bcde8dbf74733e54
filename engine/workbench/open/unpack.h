// Two kinds of download cannot be named as a game and a path in it: an archive in an archive, and a
// character whose files lie at an archive's very top. They are unpacked into the user's data
// folder, where a mod can go on naming them.
#ifndef ENGINE_UNPACK_H
#define ENGINE_UNPACK_H

#include "workbench/open/contents.h"

// Gives the same item with a path that is not empty, and no `inner`. Returns false after reporting
// an error; free the result either way.
bool unpack_if_needed(const content *item, content *result);

#endif
