// The program's own files: beside it in a build folder, or else under the prefix that it is in.
#ifndef ENGINE_HOME_H
#define ENGINE_HOME_H

#include "plugins/files/src/search_path.h"

// Adds the demo and the stock files to a search path, and returns the plugin's path for the caller
// to free. Returns NULL after reporting an error.
char *home_open(search_path *search);

// The folder that holds the program, ending in '/'; and where a download has its font, which other
// installations lack. The caller frees each. They are NULL if the system does not tell.
char *home_folder(void);
char *home_font(void);

#endif
