// Skins in the form that Quake's engines read. Surfaces are SDL_PIXELFORMAT_RGBA32, as image_decode
// gives them, and the caller frees those that are returned.
#ifndef ENGINE_SKIN_WRITER_H
#define ENGINE_SKIN_WRITER_H

#include "write/bundle.h"

#include <md25/md25.h>

// Leaves the file as it is. On failure it returns NULL, and SDL_GetError says why.
SDL_Surface *skin_decode(const char *name, const buffer *file);

// Solid grey.
SDL_Surface *skin_create(int width, int height);

// The four bytes of one texel.
uint8_t *skin_texel(const SDL_Surface *image, int x, int y);

// The pixels of a skin that has no file of its own.
SDL_Surface *skin_from_pixels(const md25_pixels *pixels);

// Each new texel is the mean of the area that it covers.
SDL_Surface *skin_resize(const SDL_Surface *image, int width, int height);

// An uncompressed TGA, bottom row first. It has 24 bits, or 32 if some texel is not solid and
// `opaque` is false.
buffer skin_encode_tga(const SDL_Surface *image, bool opaque);

// One channel of a colour, from 0 to 1. A skin holds sRGB.
float srgb_to_linear(float srgb);
float linear_to_srgb(float linear);

#endif
