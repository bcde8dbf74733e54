// Skins as glTF materials, with their images embedded as PNG.
#ifndef ENGINE_EXPORT_MATERIALS_H
#define ENGINE_EXPORT_MATERIALS_H

#include "export/glb.h"
#include "plugins/files/src/search_path.h"

// The caller frees `skins`.
typedef struct material_list {
  const search_path *search;
  md25_skin *skins; // that of each material in the file
  int count;
} material_list;

// Returns the index of a skin's material, which is added the first time. With no image it is plain
// white, and an image that cannot be read is warned of.
int material_of_skin(material_list *self, glb *file, const md25_skin *skin);

#endif
