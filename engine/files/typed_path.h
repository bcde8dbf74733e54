// Paths as the user typed them, which may be on disk or on the search path.
#ifndef ENGINE_TYPED_PATH_H
#define ENGINE_TYPED_PATH_H

#include "plugins/files/src/search_path.h"

// Turns what the user typed into a path of either kind, preferring the disk. The caller frees it.
// Returns NULL if there is no such thing in either place.
char *search_path_interpret(const search_path *search, const char *typed);

// Notes a path that the user typed. The links in that path may lead anywhere, unless it names one
// of a mod's text files. A folder, or the folder of a model or rules, is the boundary of what is in
// it.
void search_path_add_typed(search_path *search, const char *typed);

#endif
