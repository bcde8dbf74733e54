#include "render/skins.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/image.h"

#include <stdlib.h>
#include <string.h>

static void upload(int width, int height, const void *rgba) {
  glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               rgba);
  glGenerateMipmap(GL_TEXTURE_2D);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
  // A skin is an atlas, and its smallest copies mix one island's colour into the next.
  glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -0.75F);
}

static void upload_placeholder(void) {
  enum { SIDE = 128, SQUARE = 8 };
  static const SDL_Color colours[] = {{190, 190, 190, 255}, {170, 80, 170, 255}};
  SDL_Color *pixels = allocate(SIDE * SIDE, sizeof *pixels);
  for (int i = 0; i < SIDE * SIDE; i++) {
    pixels[i] = colours[(i % SIDE / SQUARE + i / SIDE / SQUARE) % 2];
  }
  upload(SIDE, SIDE, pixels);
  free(pixels);
}

// On failure, SDL_GetError says why.
static bool upload_if_it_fits(int width, int height, const void *rgba) {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  bool fits = width > 0 && height > 0 && width <= limit && height <= limit;
  if (fits) {
    upload(width, height, rgba);
  } else {
    SDL_SetError("it is %dx%d, and the driver takes 1 to %d a side", width, height, limit);
  }
  return fits;
}

static bool upload_file(const search_path *search, const char *path) {
  char *file = search_path_describe(search, path);
  SDL_Surface *image = image_decode(search_path_read(search, path), path);
  bool uploaded = image && upload_if_it_fits(image->w, image->h, image->pixels);
  if (!uploaded) {
    report(MD25_WARNING, file, 0, "cannot use this skin, so a placeholder is shown: %s",
           SDL_GetError());
  }
  SDL_FreeSurface(image);
  free(file);
  return uploaded;
}

static bool upload_skin(const search_path *search, const md25_skin *skin) {
  const md25_pixels *pixels = skin->pixels;
  if (!pixels) return skin->image && upload_file(search, skin->image);
  if (upload_if_it_fits(pixels->width, pixels->height, pixels->rgba)) return true;
  report(MD25_WARNING, NULL, 0, "cannot use a model's own skin, so a placeholder is shown: %s",
         SDL_GetError());
  return false;
}

void skin_cache_bind(skin_cache *cache, const md25_skin *skin) {
  const char *path = skin->image ? skin->image : "";
  uint64_t pixels_id = skin->pixels ? skin->pixels->id : 0;
  for (int i = 0; i < cache->count; i++) {
    if (cache->skins[i].pixels_id != pixels_id || strcmp(cache->skins[i].path, path) != 0) continue;
    glBindTexture(GL_TEXTURE_2D, cache->skins[i].texture);
    return;
  }
  gpu_skin added = {.path = text_copy(path), .pixels_id = pixels_id};
  glGenTextures(1, &added.texture);
  glBindTexture(GL_TEXTURE_2D, added.texture);
  if (!upload_skin(cache->search, skin)) upload_placeholder();
  cache->skins = grow_array(cache->skins, cache->count, sizeof added);
  cache->skins[cache->count++] = added;
}

void skin_cache_free(skin_cache *cache) {
  for (int i = 0; i < cache->count; i++) {
    glDeleteTextures(1, &cache->skins[i].texture);
    free(cache->skins[i].path);
  }
  free(cache->skins);
  *cache = (skin_cache){0};
}
