// Quake 2 loads only MD2s. A model of another format that is animated by its vertices gets an MD2
// with the same poses, for clients to show. The plugin still reads the original, with its tags.
#ifndef ENGINE_PACK_QUAKE2_TWIN_H
#define ENGINE_PACK_QUAKE2_TWIN_H

#include "pack/quake2_skins.h"

// Adds the MD2 under that name, and its skins; or reports an error.
void quake2_write_twin(quake2_skins *skins, const package_model *model, const char *name);

#endif
