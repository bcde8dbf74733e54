// Skins on the GPU, each decoded when it is first drawn.
#ifndef ENGINE_SKINS_H
#define ENGINE_SKINS_H

#include "plugins/files/src/search_path.h"

#include <epoxy/gl.h>
#include <md25/md25.h>

typedef struct gpu_skin {
  char *path;         // "" for pixels, and for a surface with no skin
  uint64_t pixels_id; // 0 unless it is made of pixels
  GLuint texture;
  bool bound; // since skin_cache_drop_idle_pixels
} gpu_skin;

// Zero all but `search`, which must outlive it.
typedef struct skin_cache {
  const search_path *search;
  gpu_skin *skins;
  int count;
} skin_cache;

// Binds a skin to the active texture unit. A chequered placeholder stands in if it is blank or,
// with one warning, if it cannot be used. Pixels are known by their contents, and never by their
// address, so a character may be freed and loaded again without leaving a wrong or a second
// texture.
void skin_cache_bind(skin_cache *cache, const md25_skin *skin);

// Frees the textures of pixels that have not been bound since the last call.
void skin_cache_drop_idle_pixels(skin_cache *cache);
void skin_cache_free(skin_cache *cache);

#endif
