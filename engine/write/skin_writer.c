#include "write/skin_writer.h"

#include "base/report.h"
#include "files/image.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

uint8_t *skin_texel(const SDL_Surface *image, int x, int y) {
  return (uint8_t *)image->pixels + (size_t)y * (size_t)image->pitch + 4 * (size_t)x;
}

// Running out of memory ends the program, as it does in allocate().
SDL_Surface *skin_create(int width, int height) {
  SDL_Surface *image = SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGBA32);
  if (!image) {
    report(MD25_ERROR, NULL, 0, "cannot make an image of %dx%d: %s", width, height, SDL_GetError());
    exit(EXIT_FAILURE);
  }
  SDL_FillRect(image, NULL, SDL_MapRGB(image->format, 128, 128, 128));
  return image;
}

SDL_Surface *skin_decode(const char *name, const buffer *file) {
  buffer copy = {0};
  buffer_bytes(&copy, file->bytes, file->size);
  SDL_Surface *image =
      image_decode((input_file){(char *)copy.bytes, copy.size, "it is empty"}, name);
  if (!image || (image->w > 0 && image->h > 0)) return image;
  SDL_FreeSurface(image);
  SDL_SetError("it has no pixels");
  return NULL;
}

SDL_Surface *skin_from_pixels(const md25_pixels *pixels) {
  SDL_Surface *image = skin_create(pixels->width, pixels->height);
  size_t row = 4 * (size_t)pixels->width;
  for (int y = 0; y < image->h; y++) {
    memcpy(skin_texel(image, 0, y), pixels->rgba + row * (size_t)y, row);
  }
  return image;
}

// How much of the texel from `at` to `at + 1` lies between two places.
static double overlap(int at, double from, double to) {
  return fmin(at + 1, to) - fmax(at, from);
}

static void average_area(const SDL_Surface *image, const double low[2], const double high[2],
                         uint8_t mean[4]) {
  double sums[4] = {0}, area = (high[0] - low[0]) * (high[1] - low[1]);
  for (int y = (int)low[1]; y < high[1]; y++) {
    for (int x = (int)low[0]; x < high[0]; x++) {
      double weight = overlap(x, low[0], high[0]) * overlap(y, low[1], high[1]);
      for (int i = 0; i < 4; i++) sums[i] += weight * skin_texel(image, x, y)[i];
    }
  }
  for (int i = 0; i < 4; i++) mean[i] = (uint8_t)lround(sums[i] / area);
}

SDL_Surface *skin_resize(const SDL_Surface *image, int width, int height) {
  SDL_Surface *resized = skin_create(width, height);
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      const double low[2] = {(double)x * image->w / width, (double)y * image->h / height};
      const double high[2] = {(x + 1.0) * image->w / width, (y + 1.0) * image->h / height};
      average_area(image, low, high, skin_texel(resized, x, y));
    }
  }
  return resized;
}

static bool is_solid(const SDL_Surface *image) {
  for (int y = 0; y < image->h; y++) {
    for (int x = 0; x < image->w; x++) {
      if (skin_texel(image, x, y)[3] != SDL_ALPHA_OPAQUE) return false;
    }
  }
  return true;
}

buffer skin_encode_tga(const SDL_Surface *image, bool opaque) {
  static const uint8_t true_colour[12] = {[2] = 2};
  size_t channels = opaque || is_solid(image) ? 3 : 4;
  const uint8_t bits[2] = {(uint8_t)(8 * channels), channels == 4 ? 8 : 0}; // of all; of alpha
  buffer file = {0};
  buffer_bytes(&file, true_colour, sizeof true_colour);
  buffer_i16(&file, image->w);
  buffer_i16(&file, image->h);
  buffer_bytes(&file, bits, sizeof bits);
  for (int y = image->h - 1; y >= 0; y--) {
    for (int x = 0; x < image->w; x++) {
      const uint8_t *rgba = skin_texel(image, x, y);
      buffer_bytes(&file, (uint8_t[]){rgba[2], rgba[1], rgba[0], rgba[3]}, channels);
    }
  }
  return file;
}

float srgb_to_linear(float srgb) {
  return srgb <= 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
}

float linear_to_srgb(float linear) {
  return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}
