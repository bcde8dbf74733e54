#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void *or_exit(void *block) {
  if (block) return block;
  fputs("md25: error: out of memory\n", stderr);
  exit(EXIT_FAILURE);
}

void *allocate(size_t count, size_t item_size) {
  return or_exit(calloc(count ? count : 1, item_size));
}

void *reallocate(void *block, size_t count, size_t item_size) {
  if (count > SIZE_MAX / item_size) return or_exit(NULL);
  return or_exit(realloc(block, (count ? count : 1) * item_size));
}

void *grow_array(void *items, int count, size_t item_size) {
  if (count == 0) return reallocate(items, 1, item_size);
  if (count & (count - 1)) return items; // only a power of two can be full
  return reallocate(items, 2 * (size_t)count, item_size);
}
