// How the window is shared out. Panels stand beside the stage and never over it, and they give way
// as the window shrinks.
#ifndef ENGINE_WINDOW_LAYOUT_H
#define ENGINE_WINDOW_LAYOUT_H

#include "workbench/ui/ui.h"

// Those that there is no room for are empty.
typedef struct window_layout {
  SDL_Rect toolbar, left, right, bottom, viewport;
} window_layout;

// The size of the font in a window of this many pixels. `density` is as display_density gives it.
int window_font_size(SDL_Point window, float density);

// With room for only one side, it is `right`. `bottom_height` is what the bottom panel would like.
window_layout window_layout_divide(const ui *sizes, SDL_Rect area, bool panels, int bottom_height);

#endif
