// Small blocks that Lua has freed, kept for it to use again. Rules make a few small tables on every
// tick, and a host's allocator takes several times as long as a list does.
#ifndef MD25_SANDBOX_SPARE_BLOCKS_H
#define MD25_SANDBOX_SPARE_BLOCKS_H

#include "base/host.h"

#include <string.h>

// A small block is a whole number of steps. In bytes. ASan cannot see that a block is spare, and
// would miss a table that is used after it is freed, so under ASan no block is small.
#ifdef MD25_SANITIZE
enum { BLOCK_STEP = 8, LARGEST_SMALL_BLOCK = 0 };
#else
enum { BLOCK_STEP = 8, LARGEST_SMALL_BLOCK = 256 };
#endif

typedef struct spare_block {
  struct spare_block *next;
} spare_block;

// Each block is the host's. All zeros is an empty set.
typedef struct spare_blocks {
  spare_block *by_steps[LARGEST_SMALL_BLOCK / BLOCK_STEP + 1];
  size_t bytes;
} spare_blocks;

static inline size_t steps_in(size_t size) {
  return (size + BLOCK_STEP - 1) / BLOCK_STEP;
}

static inline void *take_small_block(spare_blocks *spares, const md25_host *host, size_t size) {
  size_t steps = steps_in(size);
  spare_block *block = spares->by_steps[steps];
  if (!block) return host->reallocate(host->user, NULL, steps * BLOCK_STEP);
  spares->by_steps[steps] = block->next;
  spares->bytes -= steps * BLOCK_STEP;
  return block;
}

static inline void keep_small_block(spare_blocks *spares, spare_block *block, size_t size) {
  size_t steps = steps_in(size);
  block->next = spares->by_steps[steps];
  spares->by_steps[steps] = block;
  spares->bytes += steps * BLOCK_STEP;
}

// Like the host's `reallocate`, for a block of `had` bytes. Keeps about `most_spare` bytes at most.
static inline void *resize_block(spare_blocks *spares, const md25_host *host, size_t most_spare,
                                 void *block, size_t had, size_t size) {
  if (had > LARGEST_SMALL_BLOCK || size > LARGEST_SMALL_BLOCK) {
    size_t asked = size > LARGEST_SMALL_BLOCK ? size : steps_in(size) * BLOCK_STEP;
    return host->reallocate(host->user, block, asked);
  }
  void *moved = size > 0 ? take_small_block(spares, host, size) : NULL;
  if (!block || (size > 0 && !moved)) return moved;
  if (moved) memcpy(moved, block, had < size ? had : size);
  if (spares->bytes < most_spare) {
    keep_small_block(spares, block, had);
  } else {
    mdi_free(host, block);
  }
  return moved;
}

static inline void free_spares(spare_blocks *spares, const md25_host *host) {
  for (size_t size = BLOCK_STEP; size <= LARGEST_SMALL_BLOCK; size += BLOCK_STEP) {
    while (spares->by_steps[steps_in(size)]) mdi_free(host, take_small_block(spares, host, size));
  }
}

#endif
