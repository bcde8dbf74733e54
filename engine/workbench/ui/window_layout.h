// How the window is divided. Docks hold the panels. They stand beside the viewport and never over
// it, and they give way as the window shrinks.
#ifndef ENGINE_WINDOW_LAYOUT_H
#define ENGINE_WINDOW_LAYOUT_H

#include "workbench/ui/ui.h"

// The centre dock is below the viewport, between the other two.
typedef enum dock { DOCK_LEFT, DOCK_RIGHT, DOCK_BOTTOM, DOCK_CENTRE, DOCK_COUNT } dock;

typedef struct window_layout {
  SDL_Rect area; // all that was divided
  SDL_Rect toolbar, viewport;
  SDL_Rect docks[DOCK_COUNT]; // empty where there is no room; the left goes before the right does
} window_layout;

// The size of the font in a window of this many pixels. `density` is as display_density gives it.
int window_font_size(SDL_Point window, float density);

// The most pixels that the bottom dock may have, in a window of this height.
int window_layout_bottom_room(const ui *gui, int height);

// Without `docks`, the viewport gets all but the toolbar.
window_layout window_layout_divide(const ui *gui, SDL_Rect area, bool docks, int bottom_height);

#endif
