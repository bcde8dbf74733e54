// Skins in the form that Quake's engines read. Surfaces are SDL_PIXELFORMAT_RGBA32, as image_decode
// gives them, and the caller frees those that are returned.
#ifndef ENGINE_SKIN_WRITER_H
#define ENGINE_SKIN_WRITER_H

#include "bake/bundle.h"

#include <md25/md25.h>

// The pixels of a skin that has no file of its own.
SDL_Surface *skin_from_pixels(const md25_pixels *pixels);

// Each new texel is the mean of the area that it covers.
SDL_Surface *skin_resize(const SDL_Surface *image, int width, int height);

// An uncompressed TGA, bottom row first. It has 24 bits, or 32 if some texel is not solid and
// `opaque` is false.
buffer skin_encode_tga(const SDL_Surface *image, bool opaque);

#endif
