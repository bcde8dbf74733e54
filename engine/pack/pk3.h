// A package as one .pk3 file.
#ifndef ENGINE_PACK_PK3_H
#define ENGINE_PACK_PK3_H

#include "pack/package.h"

// The same files give the same bytes. Returns false after reporting an error, with any earlier file
// of that name whole.
bool pk3_write(const package *packed, const char *path);

#endif
