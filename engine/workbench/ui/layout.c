#include "workbench/ui/layout.h"

enum { LEFT = 18, RIGHT = 26, NARROWEST_STAGE = 30, LOWEST_STAGE = 22 }; // in sizes of the font

// A small window has smaller text, and one that fills a large screen has larger.
int layout_font_size(SDL_Point window, float density) {
  int least = (int)(11 * density), usual = (int)(13 * density);
  int cramped = SDL_min(window.x / 84, window.y / 50);
  int roomy = SDL_min(window.x / 120, window.y / 68);
  return SDL_max(SDL_clamp(cramped, least, usual), roomy);
}

layout layout_share(const ui *sizes, SDL_Rect area, bool panels, int bottom_height) {
  int em = sizes->em, seam = SDL_max(em / 8, 1);
  layout shares = {.toolbar = cut_top(&area, sizes->row + em * 3 / 4)};
  cut_top(&area, seam);
  if (panels && area.h >= bottom_height + LOWEST_STAGE * em) {
    shares.bottom = cut_bottom(&area, bottom_height);
    cut_bottom(&area, seam);
  }
  if (panels && area.w >= (RIGHT + NARROWEST_STAGE) * em) {
    shares.right = cut_right(&area, RIGHT * em);
    cut_right(&area, seam);
  }
  if (shares.right.w > 0 && area.w >= (LEFT + NARROWEST_STAGE) * em) {
    shares.left = cut_left(&area, LEFT * em);
    cut_left(&area, seam);
  }
  shares.stage = area;
  return shares;
}
