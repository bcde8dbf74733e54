// Putting a bundle's files in a folder on disk: all of them, or none.
#ifndef ENGINE_SPLIT_INSTALL_H
#define ENGINE_SPLIT_INSTALL_H

#include "bake/bundle.h"

// Makes the folder, and those above it, if need be. A file of the same name as one of the bundle's
// is replaced only with `force`, and no other is touched. Returns false after reporting an error.
bool install_bundle(const bundle *files, const char *folder, bool force);

#endif
