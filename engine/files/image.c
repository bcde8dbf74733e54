#include "files/image.h"

#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "files/output_file.h"
#include "files/pcx.h"
#include "plugins/files/src/input_file.h"

#include <SDL_image.h>
#include <stdlib.h>

static void make_solid(SDL_Surface *image) {
  Uint8 *bytes = image->pixels;
  size_t size = (size_t)image->pitch * (size_t)image->h;
  for (size_t i = 3; i < size; i += 4) bytes[i] = SDL_ALPHA_OPAQUE;
}

// Some tools write a fourth byte and leave it 0. Such an image is meant to be solid.
static void mend_unused_alpha(SDL_Surface *image) {
  Uint8 *bytes = image->pixels;
  size_t size = (size_t)image->pitch * (size_t)image->h;
  for (size_t i = 3; i < size; i += 4) {
    if (bytes[i] >= 128) return;
  }
  make_solid(image);
}

static SDL_malloc_func unlimited_malloc;
static bool over_limit;

static void *SDLCALL limited_malloc(size_t size) {
  enum { LARGEST_IMAGE = 4 * 8192 * 8192, PADDING = 4096 };
  if (size <= LARGEST_IMAGE + PADDING) return unlimited_malloc(size);
  over_limit = true;
  return NULL;
}

// Returns a copy as SDL_PIXELFORMAT_RGBA32, and frees the original. NULL gives NULL.
static SDL_Surface *as_rgba(SDL_Surface *decoded) {
  SDL_Surface *image =
      decoded ? SDL_ConvertSurfaceFormat(decoded, SDL_PIXELFORMAT_RGBA32, 0) : NULL;
  SDL_FreeSurface(decoded);
  return image;
}

static void mirror(SDL_Surface *image) {
  for (int y = 0; y < image->h; y++) {
    Uint32 *row = (Uint32 *)image->pixels + (size_t)y * (size_t)image->w;
    for (int left = 0, right = image->w - 1; left < right; left++, right--) {
      Uint32 pixel = row[left];
      row[left] = row[right];
      row[right] = pixel;
    }
  }
}

// SDL_image takes a TGA that is cut short for a whole one. Its reader stops at the last pixel, so
// with one spare byte after the file, it has run out if it reads that too.
static SDL_Surface *load_whole_tga(const char *padded, size_t size) {
  SDL_RWops *source = SDL_RWFromConstMem(padded, (int)size + 1);
  SDL_Surface *image = IMG_LoadTyped_RW(source, 0, "TGA");
  if (image && SDL_RWtell(source) > (Sint64)size) {
    SDL_FreeSurface(image);
    image = NULL;
    SDL_SetError("it is cut short");
  }
  if (source) SDL_RWclose(source);
  return image;
}

// SDL_image refuses rows that run from the right, and takes any fourth byte for alpha.
static SDL_Surface *load_tga(const input_file *file) {
  enum { BITS = 16, DESCRIPTOR = 17, ALPHA_BITS = 0x0F, FROM_RIGHT = 0x10 };
  char *padded = text_slice(file->bytes, file->size);
  int descriptor = file->size > DESCRIPTOR ? padded[DESCRIPTOR] : 0;
  if (descriptor & FROM_RIGHT) padded[DESCRIPTOR] = (char)(descriptor & ~FROM_RIGHT);
  SDL_Surface *image = as_rgba(load_whole_tga(padded, file->size));
  if (image && descriptor & FROM_RIGHT) mirror(image);
  if (image && padded[BITS] == 32 && !(descriptor & ALPHA_BITS)) make_solid(image);
  free(padded);
  return image;
}

// A TGA has no signature, but its second byte is 0 or 1, as no other format's is.
static SDL_Surface *decode(const input_file *file, const char *path) {
  if (pcx_has_256_colours(file)) return as_rgba(pcx_decode(file));
  bool is_tga = text_ends_with(path, ".tga") && (file->size < 2 || (Uint8)file->bytes[1] <= 1);
  return is_tga ? load_tga(file)
                : as_rgba(IMG_Load_RW(SDL_RWFromConstMem(file->bytes, (int)file->size), 1));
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
  int muted = system_mute(stderr); // libpng prints names from the file, just as they are
  SDL_Surface *image = decode(file, path);
  system_unmute(stderr, muted);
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

// SDL never sees the stream itself, as it may have been built with another C library.
static size_t SDLCALL write_for_sdl(SDL_RWops *to, const void *items, size_t size, size_t count) {
  return fwrite(items, size, count, to->hidden.unknown.data1);
}

static bool write_png(FILE *stream, void *image) {
  SDL_RWops to = {.write = write_for_sdl, .hidden.unknown.data1 = stream};
  bool encoded = IMG_SavePNG_RW(image, &to, 0) == 0;
  return encoded || ferror(stream) || FAIL(NULL, 0, "cannot make a PNG: %s", SDL_GetError());
}

bool image_save_png(const char *path, SDL_Surface *image) {
  return output_file_write(path, write_png, image);
}
