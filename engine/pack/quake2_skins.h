// Images as Quake 2 wants a model's skins.
#ifndef ENGINE_PACK_QUAKE2_SKINS_H
#define ENGINE_PACK_QUAKE2_SKINS_H

#include "pack/package.h"
#include "write/md2_writer.h"

typedef struct quake2_skins {
  package *packed;
  input_file colormap; // the game's, whose palette colours every PCX; no bytes if it is not to hand
  path_map converted;  // for each image that has been seen, the name that a header gives it, or ""
} quake2_skins;

quake2_skins quake2_skins_begin(package *packed);
void quake2_skins_end(quake2_skins *self);

// Converts an image of the package if need be, and returns the name for a header, which lasts until
// the end. Returns NULL if it cannot be converted, which is reported once.
const char *quake2_skin_convert(quake2_skins *self, const char *image);

// Adds a name to a model's header, unless it is there. Returns false after reporting an error.
bool quake2_skin_list(const package *packed, const char *model, const char *name,
                      md2_skins *header);

// Returns NULL after reporting an error.
SDL_Surface *quake2_skin_decode(const package *packed, const char *image);

#endif
