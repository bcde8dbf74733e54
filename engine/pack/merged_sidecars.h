// Merges each MODEL.NAME.framegroups of a package into MODEL.framegroups.
#ifndef ENGINE_PACK_MERGED_SIDECARS_H
#define ENGINE_PACK_MERGED_SIDECARS_H

#include "pack/package.h"

// `runs_md25` is whether the game reads the files through a wrapper. Loads the package again if
// anything was merged. Returns false after reporting an error.
bool merge_sidecars(package *packed, bool runs_md25);

#endif
