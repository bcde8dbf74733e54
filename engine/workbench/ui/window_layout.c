#include "workbench/ui/window_layout.h"

enum {
  LEFT = 18,
  RIGHT = 26,
  NARROWEST_VIEWPORT = 30,
  LOWEST_VIEWPORT = 22
}; // in sizes of the font

// A small window has smaller text, and one that fills a large screen has larger.
int window_font_size(SDL_Point window, float density) {
  int least = (int)(11 * density), usual = (int)(13 * density);
  int cramped = SDL_min(window.x / 84, window.y / 50);
  int roomy = SDL_min(window.x / 120, window.y / 68);
  return SDL_max(SDL_clamp(cramped, least, usual), roomy);
}

window_layout window_layout_divide(const ui *sizes, SDL_Rect area, bool panels, int bottom_height) {
  int em = sizes->em, seam = SDL_max(em / 8, 1);
  window_layout shares = {.toolbar = cut_top(&area, sizes->row + em * 3 / 4)};
  cut_top(&area, seam);
  if (panels && area.h >= bottom_height + LOWEST_VIEWPORT * em) {
    shares.bottom = cut_bottom(&area, bottom_height);
    cut_bottom(&area, seam);
  }
  if (panels && area.w >= (RIGHT + NARROWEST_VIEWPORT) * em) {
    shares.right = cut_right(&area, RIGHT * em);
    cut_right(&area, seam);
  }
  if (shares.right.w > 0 && area.w >= (LEFT + NARROWEST_VIEWPORT) * em) {
    shares.left = cut_left(&area, LEFT * em);
    cut_left(&area, seam);
  }
  shares.viewport = area;
  return shares;
}
