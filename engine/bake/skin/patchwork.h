// The one skin of a flat mesh. An image has a cell that holds as much of it as is used. A triangle
// of one colour has a swatch, and one that can use neither, such as one with vertex colours, has a
// small cell of its own. A mesh that needs only one image has that, whole, with its own UVs.
#ifndef ENGINE_PATCHWORK_H
#define ENGINE_PATCHWORK_H

#include "gltf/gltf.h"

// A triangle as the file has it.
typedef struct source_triangle {
  int primitive, corners[3];
} source_triangle;

// Returns the skin, and gives each corner of each triangle its place there, from 0 to 1 unless an
// exported model's went further. The triangles of a primitive must be together. Any mesh fits if
// `largest` is 400 by 400 or more.
SDL_Surface *patchwork_create(const gltf *file, const source_triangle *triangles, int count,
                              SDL_Point largest, vec2s *texcoords);

#endif
