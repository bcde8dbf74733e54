// A skin is a patchwork of rectangles, its cells. Each shows a stretch of a material.
#ifndef ENGINE_CELLS_H
#define ENGINE_CELLS_H

#include "gltf/gltf.h"

typedef struct cell_corner {
  vec2s texcoord; // in the image
  vec4s colour;   // linear; it multiplies the image
} cell_corner;

typedef struct skin_cell {
  const gltf_material *material; // for how to sample. Its colour is in the corners
  const SDL_Surface *image;      // or NULL
  cell_corner corners[3];        // top left, top right and bottom left
  vec2s wanted;    // its size in texels if there is room; 0 for a swatch of one colour
  SDL_Rect inside; // from here on, cells_lay_out sets them
  int margin;      // texels round `inside`, so that filtering meets no neighbour
} skin_cell;

// Places the cells in a skin of at most `size`, shrinking them all alike if need be, and changes
// `size` to what they need. Returns false if they are too many.
bool cells_lay_out(skin_cell *cells, int count, SDL_Point *size);

void cell_paint(const skin_cell *cell, SDL_Surface *skin);

// What a cell's material shows at one place, as a skin's four bytes.
void cell_sample(const skin_cell *cell, cell_corner at, uint8_t rgba[4]);

// The texel at any whole place, as the material's wrapping has it.
const uint8_t *cell_texel(const skin_cell *cell, int x, int y);

// A skin's four bytes as a linear colour.
vec4s linear_colour(const uint8_t rgba[4]);

#endif
