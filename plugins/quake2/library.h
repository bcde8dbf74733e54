// Finds and opens the real game library.
#ifndef QUAKE2_LIBRARY_H
#define QUAKE2_LIBRARY_H

#include "quake2.h"

// `name` is as the engine gives it: a library's path, or a folder beside the engine that holds one,
// such as "ctf". Ends the server if that is no game library.
q2_entry *library_open(const char *name);
void library_close(void);

// The folder that holds the wrapper itself.
const char *library_own_folder(void);

#endif
