// What a source's files are called in a package. A path on the search path is its own name.
#ifndef ENGINE_PACK_PACKED_NAMES_H
#define ENGINE_PACK_PACKED_NAMES_H

#include "mod/mod.h"

typedef struct packed_names {
  const mod *mod;    // or NULL
  char *home;        // the character's folder, or the one that holds it if it is a lone model
  char *packed_home; // that folder's name in the package
  char *character;   // the character's
} packed_names;

// `path` is the character's, for the plugin.
void packed_names_init(packed_names *self, const search_path *search, const mod *source,
                       const char *path);
void packed_names_free(packed_names *self);

// For the caller to free. NULL for a place on disk outside both the mod and the character's folder.
char *packed_names_of(const packed_names *self, const char *path);

// The name in the mod of a place on disk, for the caller to free; NULL if it is not in the mod.
char *packed_names_in_mod(const packed_names *self, const char *path);

// What is left of a path below the character's folder, or NULL.
const char *packed_names_below_home(const packed_names *self, const char *path);

#endif
