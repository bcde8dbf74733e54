#include "files/image.h"

#include "base/report.h"
#include "files/input_file.h"
#include "files/output_file.h"

#include <SDL_image.h>
#include <stdlib.h>
#include <string.h>

// Some tools write a fourth byte and leave it 0. Such an image is meant to be solid.
static void mend_unused_alpha(SDL_Surface *image) {
  Uint8 *bytes = image->pixels;
  size_t size = (size_t)image->pitch * (size_t)image->h;
  for (size_t i = 3; i < size; i += 4) {
    if (bytes[i] >= 128) return;
  }
  for (size_t i = 3; i < size; i += 4) bytes[i] = SDL_ALPHA_OPAQUE;
}

SDL_Surface *image_load(const char *path) {
  input_file file = input_file_read(path);
  if (!file.bytes || file.size == 0) {
    SDL_SetError("%s", file.bytes ? "it is empty" : file.problem);
    free(file.bytes);
    return NULL;
  }
  const char *dot = strrchr(path, '.'); // only its name tells a TGA
  SDL_Surface *decoded =
      IMG_LoadTyped_RW(SDL_RWFromConstMem(file.bytes, (int)file.size), 1, dot ? dot + 1 : NULL);
  free(file.bytes);
  if (!decoded) return NULL;

  SDL_Surface *image = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
  SDL_FreeSurface(decoded);
  if (image) mend_unused_alpha(image);
  return image;
}

static bool write_png(FILE *stream, void *image) {
  bool encoded = IMG_SavePNG_RW(image, SDL_RWFromFP(stream, SDL_FALSE), 1) == 0;
  return encoded || ferror(stream) || FAIL(NULL, 0, "cannot make a PNG: %s", SDL_GetError());
}

bool image_save_png(const char *path, SDL_Surface *image) {
  return output_file_write(path, write_png, image);
}
