// Choosing the files of a package: the mod's, its character's, and what those need from elsewhere.
#ifndef ENGINE_PACK_GATHER_H
#define ENGINE_PACK_GATHER_H

#include "mod/mod.h"
#include "pack/package.h"

typedef struct pack_source {
  host *owner;
  const mod *mod;        // which lies on top of the owner's search path; or NULL
  const char *character; // a path for the plugin, known to load
  bool for_game;         // it takes what it needs of a game's own files, and only data of the mod's
  bool only_checked;
} pack_source;

// Prints what it leaves out, unless it is only checked, and for a game loads the package. Returns
// false after reporting an error. Free the package either way.
bool package_gather(package *self, const pack_source *from);

#endif
