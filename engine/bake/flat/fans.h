// Taking a mesh apart where its surface is not a simple sheet: where shells touch, or where more
// than two triangles share an edge.
#ifndef ENGINE_FANS_H
#define ENGINE_FANS_H

#include "mesh/alike.h"

// The next corner of the same triangle, where corners are numbered three to a triangle.
static inline int next_corner(int corner) {
  return corner % 3 == 2 ? corner - 2 : corner + 1;
}

// `points` has each corner's. Gives the edges that start at each corner, whichever way they run.
alike edges_find(const int *points, int corner_count);

// Sorts corners into fans: those round one point that are joined edge to edge, each edge joining at
// most two.
alike fans_find(const int *points, int corner_count);

#endif
