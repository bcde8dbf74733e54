#include "render/skins.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "files/image.h"
#include "render/display.h"

#include <stdlib.h>
#include <string.h>

// Averages pairs of pixels across, down or both: each step is 1 or 2. Returns the new pixels.
static uint8_t *shrink(const uint8_t *rgba, SDL_Point *size, SDL_Point step) {
  size_t row = 4 * (size_t)size->x, across = 4 * (size_t)(step.x - 1),
         down = row * (size_t)(step.y - 1);
  *size = (SDL_Point){size->x / step.x, size->y / step.y};
  uint8_t *smaller = allocate((size_t)size->x * (size_t)size->y, 4), *to = smaller;
  for (int y = 0; y < size->y; y++) {
    const uint8_t *from = rgba + row * (size_t)(y * step.y);
    for (int x = 0; x < size->x; x++, from += across) {
      for (int channel = 0; channel < 4; channel++, from++)
        *to++ = (uint8_t)((from[0] + from[across] + from[down] + from[across + down] + 2) / 4);
    }
  }
  return smaller;
}

// An image that is too large for the driver is halved until it fits.
static void upload(int width, int height, const void *rgba) {
  int limit = display_limit(GL_MAX_TEXTURE_SIZE);
  SDL_Point size = {width, height};
  uint8_t *shrunk = NULL;
  while (size.x > limit || size.y > limit) {
    uint8_t *larger = shrunk;
    rgba = shrunk =
        shrink(rgba, &size, (SDL_Point){size.x > limit ? 2 : 1, size.y > limit ? 2 : 1});
    free(larger);
  }
  glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, size.x, size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               rgba);
  free(shrunk);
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

static bool upload_file(const search_path *search, const char *path) {
  SDL_Surface *image = image_decode(search_path_read(search, path), path);
  bool usable = image && image->w > 0 && image->h > 0;
  if (usable) {
    upload(image->w, image->h, image->pixels);
  } else {
    char *file = search_path_describe(search, path);
    report(MD25_WARNING, file, 0, "cannot use this skin, so a placeholder is shown: %s",
           image ? "it has no pixels" : SDL_GetError());
    free(file);
  }
  SDL_FreeSurface(image);
  return usable;
}

void skin_cache_bind(skin_cache *cache, const md25_skin *skin) {
  const char *path = skin->image ? skin->image : "";
  uint64_t pixels_id = skin->pixels ? skin->pixels->id : 0;
  for (int i = 0; i < cache->count; i++) {
    if (cache->skins[i].pixels_id != pixels_id || strcmp(cache->skins[i].path, path) != 0) continue;
    glBindTexture(GL_TEXTURE_2D, cache->skins[i].texture);
    cache->skins[i].bound = true;
    return;
  }
  gpu_skin added = {.path = text_copy(path), .pixels_id = pixels_id, .bound = true};
  glGenTextures(1, &added.texture);
  glBindTexture(GL_TEXTURE_2D, added.texture);
  if (skin->pixels) {
    upload(skin->pixels->width, skin->pixels->height, skin->pixels->rgba);
  } else if (!skin->image || !upload_file(cache->search, skin->image)) {
    upload_placeholder();
  }
  cache->skins = grow_array(cache->skins, cache->count, sizeof added);
  cache->skins[cache->count++] = added;
}

void skin_cache_drop_idle_pixels(skin_cache *cache) {
  for (int i = cache->count - 1; i >= 0; i--) {
    gpu_skin *skin = &cache->skins[i];
    bool idle = skin->pixels_id != 0 && !skin->bound;
    skin->bound = false;
    if (!idle) continue;
    glDeleteTextures(1, &skin->texture);
    free(skin->path);
    *skin = cache->skins[--cache->count];
  }
}

void skin_cache_free(skin_cache *cache) {
  for (int i = 0; i < cache->count; i++) {
    glDeleteTextures(1, &cache->skins[i].texture);
    free(cache->skins[i].path);
  }
  free(cache->skins);
  *cache = (skin_cache){0};
}
