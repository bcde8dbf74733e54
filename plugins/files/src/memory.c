#include "memory.h"

#include <stdint.h>
#include <stdlib.h>

static void *noted(void *block) {
  if (!block) memory_ran_out();
  return block;
}

void *allocate(size_t count, size_t item_size) {
  return noted(calloc(count ? count : 1, item_size));
}

void *reallocate(void *block, size_t count, size_t item_size) {
  if (count > SIZE_MAX / item_size) return noted(NULL);
  return noted(realloc(block, (count ? count : 1) * item_size));
}

void *grow_array(void *items, int count, size_t item_size) {
  if (count == 0) return reallocate(items, 1, item_size);
  if (count & (count - 1)) return items; // only a power of two can be full
  return reallocate(items, 2 * (size_t)count, item_size);
}
