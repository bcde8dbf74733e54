#include "base/arena.h"

#include <string.h>

// Aligned as malloc's blocks are. It stands for max_align_t, which Microsoft's C lacks.
typedef union aligned {
  long double number;
  int64_t integer;
  void *pointer;
} aligned;

enum { BLOCK_SIZE = 8192, ALIGNMENT = _Alignof(aligned) };

typedef struct arena_block {
  struct arena_block *next;
  aligned contents[];
} arena_block;

void *mdi_arena_unfilled(arena *memory, const md25_host *host, size_t size) {
  arena_block *block =
      size > SIZE_MAX / 2 ? NULL : host->reallocate(host->user, NULL, sizeof *block + size);
  if (!block) return NULL;
  block->next = memory->blocks;
  memory->blocks = block;
  return block->contents;
}

static char *add_block(arena *memory, const md25_host *host, size_t size) {
  char *block = mdi_arena_unfilled(memory, host, size);
  return block ? memset(block, 0, size) : NULL;
}

void *mdi_arena_allocate(arena *memory, const md25_host *host, size_t size) {
  if (size > BLOCK_SIZE / 8) return add_block(memory, host, size);
  size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (!memory->spare || size > memory->spare_size) {
    char *block = add_block(memory, host, BLOCK_SIZE);
    if (!block) return NULL;
    memory->spare = block;
    memory->spare_size = BLOCK_SIZE;
  }
  memory->spare += size;
  memory->spare_size -= size;
  return memory->spare - size;
}

char *mdi_arena_text(arena *memory, const md25_host *host, const char *text, size_t length) {
  char *copy = mdi_arena_allocate(memory, host, length + 1);
  return copy ? memcpy(copy, text, length) : NULL;
}

void mdi_arena_free(arena *memory, const md25_host *host) {
  // The arena may live inside one of its own blocks.
  arena_block *block = memory->blocks;
  *memory = (arena){0};
  while (block) {
    arena_block *next = block->next;
    mdi_free(host, block);
    block = next;
  }
}
