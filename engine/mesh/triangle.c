#include "mesh/triangle.h"

#include <stdlib.h>

static int compare_sides(const void *first, const void *second) {
  const triangle_side *a = first, *b = second;
  if (a->low != b->low) return a->low - b->low;
  return a->high != b->high ? a->high - b->high : a->triangle - b->triangle;
}

void triangle_sides_sort(triangle_side *sides, int count) {
  qsort(sides, (size_t)count, sizeof *sides, compare_sides);
}
