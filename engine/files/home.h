// The program's own files: beside it in a build folder, or else under the prefix that it is in.
#ifndef ENGINE_HOME_H
#define ENGINE_HOME_H

#include "plugins/files/src/search_path.h"

// Adds the demo and the stock files to a search path, and returns the plugin's path for the caller
// to free. Returns NULL after reporting an error.
char *home_open(search_path *search);

// One of the program's own files or folders, given the way to it from the program in a build folder
// and in an installation. The caller frees the result.
char *home_find(const char *built, const char *installed);

// Where a download has its font, which other installations lack, for the caller to free; or NULL.
char *home_font(void);

#endif
