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

// Frees the image, which may be NULL.
static bool upload_image(SDL_Surface *image) {
  if (!image) return false;
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  bool fits = image->w > 0 && image->h > 0 && image->w <= limit && image->h <= limit;
  if (fits) {
    upload(image->w, image->h, image->pixels);
  } else {
    SDL_SetError("it is %dx%d, and the driver takes 1 to %d a side", image->w, image->h, limit);
  }
  SDL_FreeSurface(image);
  return fits;
}

static bool upload_skin(const search_path *search, const char *path) {
  char *file = search_path_describe(search, path);
  bool uploaded = upload_image(image_decode(search_path_read(search, path), path));
  if (!uploaded) {
    report(MD25_WARNING, file, 0, "cannot use this skin, so a placeholder is shown: %s",
           SDL_GetError());
  }
  free(file);
  return uploaded;
}

void skin_cache_bind(skin_cache *cache, const char *path) {
  if (!path) path = "";
  for (int i = 0; i < cache->count; i++) {
    if (strcmp(cache->skins[i].path, path) != 0) continue;
    glBindTexture(GL_TEXTURE_2D, cache->skins[i].texture);
    return;
  }
  gpu_skin skin = {.path = text_copy(path)};
  glGenTextures(1, &skin.texture);
  glBindTexture(GL_TEXTURE_2D, skin.texture);
  if (!*path || !upload_skin(cache->search, path)) upload_placeholder();
  cache->skins = grow_array(cache->skins, cache->count, sizeof skin);
  cache->skins[cache->count++] = skin;
}

void skin_cache_free(skin_cache *cache) {
  for (int i = 0; i < cache->count; i++) {
    glDeleteTextures(1, &cache->skins[i].texture);
    free(cache->skins[i].path);
  }
  free(cache->skins);
  *cache = (skin_cache){0};
}
