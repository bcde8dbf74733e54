// Sorting things into sets: those with equal bytes, and those that are joined one to another.
#ifndef ENGINE_ALIKE_H
#define ENGINE_ALIKE_H

#include <stddef.h>

// The caller frees `of`.
typedef struct alike {
  int *of;   // each key's set. Sets are numbered from 0 as they first appear
  int count; // of sets
} alike;

// A key has at most 256 bytes, and no padding.
alike alike_find(const void *keys, int count, size_t key_size);

// A forest of joined items, in which each starts alone. The caller frees it.
int *forest_create(int count);
int forest_root(int *forest, int item);
void forest_join(int *forest, int a, int b);

#endif
