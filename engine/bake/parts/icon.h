// A player's icon: its face, from the front.
#ifndef ENGINE_PARTS_ICON_H
#define ENGINE_PARTS_ICON_H

#include "bake/parts/cut.h"

// The caller frees it.
SDL_Surface *icon_draw(const body_cut *cut);

#endif
