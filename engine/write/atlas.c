#include "write/atlas.h"

#include "write/skin_writer.h"

#include <math.h>
#include <string.h>

enum {
  MARGIN = 2,   // texels round a cell, so that filtering does not reach its neighbours
  WIDEST = 2048 // in all, unless there are so many cells that each is only a few texels
};

// One side of a cell. It shrinks `tile` until the range fits in `room` texels.
static bool fit_side(float low, float high, int room, int *tile, int *first, int *length) {
  if (!(low >= -ATLAS_MOST_REPEATS && high <= ATLAS_MOST_REPEATS)) return false;
  float usable = (float)(room - 2 * MARGIN - 2); // each end may round outward
  if ((high - low) * (float)*tile > usable) *tile = SDL_max((int)(usable / (high - low)), 1);
  *first = (int)floorf(low * (float)*tile) - MARGIN;
  *length = (int)ceilf(high * (float)*tile) + MARGIN - *first;
  return true;
}

bool atlas_lay_out(atlas *self, int tallest) {
  self->width = self->height = 0;
  for (atlas_cell *cell = self->cells; cell < self->cells + self->cell_count; cell++) {
    SDL_Rect *covers = &cell->covers;
    cell->tile = cell->image_size;
    if (!fit_side(cell->low[0], cell->high[0], WIDEST / self->cell_count, &cell->tile.x, &covers->x,
                  &covers->w) ||
        !fit_side(cell->low[1], cell->high[1], tallest, &cell->tile.y, &covers->y, &covers->h))
      return false;
    cell->left = self->width;
    self->width += covers->w;
    self->height = SDL_max(self->height, covers->h);
  }
  return true;
}

void atlas_map(const atlas *self, int cell, float texcoord[2]) {
  const atlas_cell *in = &self->cells[cell];
  float x = texcoord[0] * (float)in->tile.x + (float)(in->left - in->covers.x);
  float y = texcoord[1] * (float)in->tile.y - (float)in->covers.y;
  texcoord[0] = x / (float)self->width;
  texcoord[1] = y / (float)self->height;
}

static int wrap(int at, int size) {
  return (at % size + size) % size;
}

void atlas_paint(const atlas *self, int cell, const SDL_Surface *image, SDL_Surface *skin) {
  const atlas_cell *in = &self->cells[cell];
  SDL_Surface *tile = skin_resize(image, in->tile.x, in->tile.y);
  for (int y = 0; y < self->height; y++) {
    for (int x = 0; x < in->covers.w; x++) {
      memcpy(skin_texel(skin, in->left + x, y),
             skin_texel(tile, wrap(in->covers.x + x, tile->w), wrap(in->covers.y + y, tile->h)), 4);
    }
  }
  SDL_FreeSurface(tile);
}
