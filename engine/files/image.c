#include "files/image.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/output_file.h"
#include "plugins/files/src/input_file.h"

#include <SDL_image.h>
#include <stdlib.h>

// Some tools write a fourth byte and leave it 0. Such an image is meant to be solid.
static void mend_unused_alpha(SDL_Surface *image) {
  Uint8 *bytes = image->pixels;
  size_t size = (size_t)image->pitch * (size_t)image->h;
  for (size_t i = 3; i < size; i += 4) {
    if (bytes[i] >= 128) return;
  }
  for (size_t i = 3; i < size; i += 4) bytes[i] = SDL_ALPHA_OPAQUE;
}

static SDL_malloc_func unlimited_malloc;
static bool over_limit;

static void *SDLCALL limited_malloc(size_t size) {
  enum { LARGEST_IMAGE = 4 * 8192 * 8192, PADDING = 4096 };
  if (size <= LARGEST_IMAGE + PADDING) return unlimited_malloc(size);
  over_limit = true;
  return NULL;
}

// SDL_image takes a TGA that is cut short for a whole one. Its reader stops at the last pixel, so
// with one spare byte after the file, it has run out if it reads that too.
static SDL_Surface *load_tga(const input_file *file) {
  char *padded = text_slice(file->bytes, file->size);
  SDL_RWops *source = SDL_RWFromConstMem(padded, (int)file->size + 1);
  SDL_Surface *image = IMG_LoadTyped_RW(source, 0, "TGA");
  if (image && SDL_RWtell(source) > (Sint64)file->size) {
    SDL_FreeSurface(image);
    image = NULL;
    SDL_SetError("it is cut short");
  }
  if (source) SDL_RWclose(source);
  free(padded);
  return image;
}

static SDL_Surface *decode(const input_file *file, const char *path) {
  SDL_Surface *decoded = text_ends_with(path, ".tga") // the one format that its bytes do not tell
                             ? load_tga(file)
                             : IMG_Load_RW(SDL_RWFromConstMem(file->bytes, (int)file->size), 1);
  if (!decoded) return NULL;
  SDL_Surface *image = SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0);
  SDL_FreeSurface(decoded);
  return image;
}

// A header of a few bytes can ask for gigabytes, and SDL_image has no limit of its own. Capping
// SDL's allocator meanwhile covers every format.
static SDL_Surface *decode_within_limit(const input_file *file, const char *path) {
  SDL_calloc_func zeroed = NULL;
  SDL_realloc_func resize = NULL;
  SDL_free_func release = NULL;
  SDL_GetMemoryFunctions(&unlimited_malloc, &zeroed, &resize, &release);
  SDL_SetMemoryFunctions(limited_malloc, zeroed, resize, release);
  over_limit = false;
  int muted = system_mute_errors(); // libpng prints names from the file, just as they are
  SDL_Surface *image = decode(file, path);
  system_restore_errors(muted);
  SDL_SetMemoryFunctions(unlimited_malloc, zeroed, resize, release);
  if (over_limit) SDL_SetError("it has more pixels than the limit of 8192x8192");
  return image;
}

SDL_Surface *image_decode(input_file file, const char *path) {
  file = input_file_genuine(file);
  if (!file.bytes || file.size == 0) {
    SDL_SetError("%s", file.bytes ? "it is empty" : file.problem);
    free(file.bytes);
    return NULL;
  }
  SDL_Surface *image = decode_within_limit(&file, path);
  free(file.bytes);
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
