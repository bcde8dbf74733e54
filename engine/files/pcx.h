// The PCX files that Quake 2 reads: 256 colours, in runs. Paint programs of its time left out the
// mark before the palette, added rows and misstated a row's length, and SDL_image misreads those.
#ifndef ENGINE_PCX_H
#define ENGINE_PCX_H

#include "plugins/files/src/input_file.h"

#include <SDL.h>
#include <stdbool.h>

bool pcx_has_256_colours(const input_file *file);

// For a file that has. Returns a surface with a palette, or NULL, and then SDL_GetError says why.
SDL_Surface *pcx_decode(const input_file *file);

#endif
