// An MD2 has one image. An atlas joins the images of a mesh's surfaces side by side, in cells. A
// cell holds as much of its image as the texture coordinates reach, repeated if they go beyond it.
#ifndef ENGINE_ATLAS_H
#define ENGINE_ATLAS_H

#include <SDL.h>
#include <stdbool.h>

typedef struct atlas_cell {
  SDL_Point image_size;  // set these three first: the size that its image would best have,
  float low[2], high[2]; // and the range of s and t that it must cover
  SDL_Point tile;        // the size of one repeat of its image
  SDL_Rect covers;       // in texels of the repeated image
  int left;              // in the atlas
} atlas_cell;

typedef struct atlas {
  atlas_cell *cells; // the caller's
  int cell_count;
  int width, height;
} atlas;

enum { ATLAS_MOST_REPEATS = 32 };

// Sizes and places the cells, at most `tallest` high. Returns false if a cell's texture coordinates
// go beyond ATLAS_MOST_REPEATS either way.
bool atlas_lay_out(atlas *self, int tallest);

// Moves s and t from a cell's image to the atlas.
void atlas_map(const atlas *self, int cell, float texcoord[2]);

// Paints a cell of a skin of the atlas's size. The image may have any size.
void atlas_paint(const atlas *self, int cell, const SDL_Surface *image, SDL_Surface *skin);

#endif
