// Quake 3's two ways to name a surface's image: .skin files, and .shader scripts.
#ifndef MD25_FORMATS_SIDECAR_SKIN_NAMES_H
#define MD25_FORMATS_SIDECAR_SKIN_NAMES_H

#include "base/name_table.h"

// A surface or a shader, and its image. Both names point into scratch memory.
typedef struct name_pair {
  span name, image;
  // These are a shader's:
  bool uses_alpha; // its first stage tests alpha, or blends by it
  bool additive;   // its first stage adds to what is behind
  bool nodraw;
} name_pair;

typedef struct name_pairs {
  name_pair *items;
  int count;
  name_table by_name;
} name_pairs;

// The first with that name, in any letter case, or NULL.
const name_pair *mdi_find_pair(const name_pairs *pairs, span name);

// Lines of "surface,image", or DarkPlaces' "replace surface image". Tags are left out.
name_pairs mdi_read_skin_file(loader *load, const char *path, md25_file file);

// Adds each shader with the image of its first map, which is empty if it has none. Scripts belong
// to a whole game, so a fault in one is passed over.
void mdi_read_shaders(loader *load, const char *path, md25_file file, name_pairs *into);

#endif
