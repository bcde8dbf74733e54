// Memory that is freed all at once.
#ifndef MD25_BASE_ARENA_H
#define MD25_BASE_ARENA_H

#include "base/host.h"

// A zeroed arena is empty.
typedef struct arena {
  struct arena_block *blocks;
  char *spare; // the unused end of a block
  size_t spare_size;
} arena;

// Zeroed memory, aligned for any type, or NULL.
void *mdi_arena_allocate(arena *memory, const md25_host *host, size_t size);

// The same, not zeroed, for something large that is about to be filled.
void *mdi_arena_unfilled(arena *memory, const md25_host *host, size_t size);

// A terminated copy of `length` bytes, or NULL.
char *mdi_arena_text(arena *memory, const md25_host *host, const char *text, size_t length);

void mdi_arena_free(arena *memory, const md25_host *host);

#endif
