#include "bake/skin/cells.h"
#include "base/memory.h"

#include <stdlib.h>

enum {
  SWATCH = 16, // texels a side, if there is room: enough to see, and to paint over
  WIDEST_MARGIN = 4,
  STEPS_TO_HALVE = 8,
  MOST_HALVINGS = 16
};

static int outer_width(const skin_cell *cell) {
  return cell->inside.w + 2 * cell->margin;
}

static int outer_height(const skin_cell *cell) {
  return cell->inside.h + 2 * cell->margin;
}

// A swatch is all margin, round a single place.
static void size_cell(skin_cell *cell, float scale, int swatch_margin) {
  bool swatch = cell->wanted.x == 0;
  cell->inside.w = (int)ceilf(cell->wanted.x * scale);
  cell->inside.h = (int)ceilf(cell->wanted.y * scale);
  int margin = SDL_max(cell->inside.w, cell->inside.h) / 16;
  cell->margin = swatch ? swatch_margin : SDL_clamp(margin, 1, WIDEST_MARGIN);
}

static int taller_first(const void *a, const void *b) {
  const skin_cell *first = *(skin_cell *const *)a, *second = *(skin_cell *const *)b;
  int taller = outer_height(second) - outer_height(first);
  return taller ? taller : (first > second) - (first < second);
}

// Fills shelves from the top, and returns the size that they take.
static SDL_Point shelve(skin_cell **order, int count, int width) {
  SDL_Point at = {0, 0}, used = {1, 1};
  for (int i = 0; i < count; i++) {
    skin_cell *cell = order[i];
    if (at.x > 0 && at.x + outer_width(cell) > width) at = (SDL_Point){0, used.y};
    cell->inside.x = at.x + cell->margin;
    cell->inside.y = at.y + cell->margin;
    at.x += outer_width(cell);
    used = (SDL_Point){SDL_max(used.x, at.x), SDL_max(used.y, at.y + outer_height(cell))};
  }
  return used;
}

// It tries a square first.
static bool try_to_fit(skin_cell **order, int count, SDL_Point *size) {
  double area = 0;
  int widest = 0;
  for (int i = 0; i < count; i++) {
    area += (double)outer_width(order[i]) * outer_height(order[i]);
    widest = SDL_max(widest, outer_width(order[i]));
  }
  if (area > (double)size->x * size->y || widest > size->x) return false;
  qsort(order, (size_t)count, sizeof(skin_cell *), taller_first);
  int square = SDL_max(widest, (int)ceil(sqrt(area) / SWATCH) * SWATCH);
  SDL_Point used = shelve(order, count, SDL_min(square, size->x));
  if (used.y > size->y) used = shelve(order, count, size->x);
  if (used.y > size->y) return false;
  *size = used;
  return true;
}

// Swatches take at most an eighth of the skin, until they can be no smaller.
static int choose_swatch_margin(const skin_cell *cells, int count, SDL_Point size) {
  int swatches = 0, side = SWATCH;
  for (int i = 0; i < count; i++) swatches += cells[i].wanted.x == 0;
  while (side > 2 && swatches > size.x * size.y / 8 / (side * side)) side /= 2;
  return side / 2;
}

bool cells_lay_out(skin_cell *cells, int count, SDL_Point *size) {
  skin_cell **order = allocate((size_t)count + 1, sizeof(skin_cell *));
  for (int i = 0; i < count; i++) order[i] = &cells[i];
  int swatch_margin = choose_swatch_margin(cells, count, *size);
  bool fits = false;
  for (int step = 0; !fits && step <= STEPS_TO_HALVE * MOST_HALVINGS; step++) {
    float scale = exp2f(-(float)step / STEPS_TO_HALVE);
    for (int i = 0; i < count; i++) size_cell(&cells[i], scale, swatch_margin);
    fits = try_to_fit(order, count, size);
  }
  free(order);
  return fits;
}
