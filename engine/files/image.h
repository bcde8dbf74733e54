// Pictures on disk.
#ifndef ENGINE_IMAGE_H
#define ENGINE_IMAGE_H

#include "plugins/files/src/input_file.h"

#include <SDL.h>
#include <stdbool.h>

// Decodes a PCX, TGA, PNG, JPEG or BMP to SDL_PIXELFORMAT_RGBA32, and frees the file's bytes. On
// failure, or if the file could not be read, it returns NULL and SDL_GetError says why.
SDL_Surface *image_decode(input_file file, const char *path);

// Returns false after reporting an error.
bool image_save_png(const char *path, SDL_Surface *image);

#endif
