#include "mesh/alike.h"

#include "base/memory.h"

#include <meshoptimizer.h>
#include <stdlib.h>

alike alike_find(const void *keys, int count, size_t key_size) {
  // meshoptimizer expects the corners of whole triangles, so the first key fills out the last.
  size_t padded = ((size_t)count + 2) / 3 * 3;
  alike sets = {allocate(padded + 1, sizeof(int)), 0};
  unsigned *order = allocate(padded + 1, sizeof *order);
  for (int i = 0; i < count; i++) order[i] = (unsigned)i;
  if (count > 0) {
    sets.count = (int)meshopt_generateVertexRemap((unsigned *)sets.of, order, padded, keys,
                                                  (size_t)count, key_size);
  }
  free(order);
  return sets;
}

int *forest_create(int count) {
  int *forest = allocate((size_t)count + 1, sizeof *forest);
  for (int i = 0; i < count; i++) forest[i] = i;
  return forest;
}

int forest_root(int *forest, int item) {
  while (forest[item] != item) {
    forest[item] = forest[forest[item]];
    item = forest[item];
  }
  return item;
}

void forest_join(int *forest, int a, int b) {
  int root = forest_root(forest, a);
  forest[root] = forest_root(forest, b);
}
