// Allocation for the program. Running out of memory ends it with a message, so nothing that
// allocates returns NULL, here or in the files library's code.
#ifndef ENGINE_MEMORY_H
#define ENGINE_MEMORY_H

#include "plugins/files/src/memory.h"

#endif
