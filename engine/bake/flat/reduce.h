// Fewer triangles, for a game that limits them.
#ifndef ENGINE_REDUCE_H
#define ENGINE_REDUCE_H

#include "bake/flat/flat_mesh.h"

typedef struct reduce_limits {
  int vertices, triangles; // a two-sided triangle counts twice
  const bool *locked;      // for each of the mesh's vertices: this point must stay. It may be NULL
} reduce_limits;

// Rewrites some of a mesh's triangles, in the caller's array, and returns how many are left. They
// use only points that they used before, and the mesh's texture coordinates. Triangles that are
// within the limits are left alone. Otherwise hard edges go first, and then detail. The limits are
// always met, at the cost of locked points if those alone are too many.
int reduce_triangles(const flat_mesh *mesh, flat_triangle *triangles, int count,
                     reduce_limits limits);

#endif
