#include "bake/flat/fans.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdlib.h>

alike edges_find(const int *points, int corner_count) {
  SDL_Point *ends = allocate((size_t)corner_count + 1, sizeof *ends);
  for (int i = 0; i < corner_count; i++) {
    int from = points[i], to = points[next_corner(i)];
    ends[i] = (SDL_Point){SDL_min(from, to), SDL_max(from, to)};
  }
  alike edges = alike_find(ends, corner_count, sizeof *ends);
  free(ends);
  return edges;
}

// A file lists a shell's triangles together, so an edge is paired with the latest that runs back.
alike fans_find(const int *points, int corner_count) {
  alike edges = edges_find(points, corner_count);
  int *forest = forest_create(corner_count);
  int *waiting = allocate(2 * (size_t)edges.count + 1, sizeof *waiting); // a corner, plus 1
  for (int i = 0; i < corner_count; i++) {
    int way = 2 * edges.of[i] + (points[i] < points[next_corner(i)]), back = waiting[way ^ 1] - 1;
    if (back < 0) {
      waiting[way] = i + 1;
      continue;
    }
    waiting[way ^ 1] = 0;
    forest_join(forest, i, next_corner(back));
    forest_join(forest, next_corner(i), back);
  }
  for (int i = 0; i < corner_count; i++) forest[i] = forest_root(forest, i);
  alike fans = alike_find(forest, corner_count, sizeof *forest);
  free(waiting);
  free(forest);
  free(edges.of);
  return fans;
}
