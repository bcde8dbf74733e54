#include "workbench/ui/window_layout.h"

// In sizes of the font: the docks' widths, and the least that they leave the viewport.
enum { LEFT = 18, RIGHT = 26, NARROWEST_VIEWPORT = 30, LOWEST_VIEWPORT = 22 };

// A small window has smaller text, and one that fills a large screen has larger.
int window_font_size(SDL_Point window, float density) {
  int least = (int)(11 * density), usual = (int)(13 * density);
  int cramped = SDL_min(window.x / 84, window.y / 50);
  int roomy = SDL_min(window.x / 120, window.y / 68);
  return SDL_max(SDL_clamp(cramped, least, usual), roomy);
}

static int toolbar_height(const ui *gui) {
  return gui->row + gui->em * 3 / 4;
}

int window_layout_bottom_room(const ui *gui, int height) {
  return height - toolbar_height(gui) - ui_seam(gui) - LOWEST_VIEWPORT * gui->em;
}

window_layout window_layout_divide(const ui *gui, SDL_Rect area, bool docks, int bottom_height) {
  int em = gui->em, seam = ui_seam(gui);
  window_layout layout = {.area = area};
  layout.toolbar = cut_top(&area, toolbar_height(gui));
  cut_top(&area, seam);
  if (docks && area.h >= bottom_height + LOWEST_VIEWPORT * em) {
    layout.docks[DOCK_BOTTOM] = cut_bottom(&area, bottom_height);
    cut_bottom(&area, seam);
  }
  if (docks && area.w >= (RIGHT + NARROWEST_VIEWPORT) * em) {
    layout.docks[DOCK_RIGHT] = cut_right(&area, RIGHT * em);
    cut_right(&area, seam);
  }
  if (layout.docks[DOCK_RIGHT].w > 0 && area.w >= (LEFT + NARROWEST_VIEWPORT) * em) {
    layout.docks[DOCK_LEFT] = cut_left(&area, LEFT * em);
    cut_left(&area, seam);
  }
  layout.viewport = area;
  return layout;
}
