// Skins on the GPU, each decoded when it is first drawn.
#ifndef ENGINE_SKINS_H
#define ENGINE_SKINS_H

#include "files/search_path.h"

#include <epoxy/gl.h>

typedef struct gpu_skin {
  char *path; // "" for a surface with no skin
  GLuint texture;
} gpu_skin;

// Zero all but `search`, which must outlive it.
typedef struct skin_cache {
  const search_path *search;
  gpu_skin *skins;
  int count;
} skin_cache;

// Binds a skin to the active texture unit. A chequered placeholder stands in if the path is NULL
// or, with one warning, if the image cannot be used.
void skin_cache_bind(skin_cache *cache, const char *path);
void skin_cache_free(skin_cache *cache);

#endif
