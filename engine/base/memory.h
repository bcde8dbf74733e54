// Allocation for the program. Running out of memory ends it with a message, so none of these
// returns NULL. Release every block with free().
#ifndef ENGINE_MEMORY_H
#define ENGINE_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// A zeroed array.
void *allocate(size_t count, size_t item_size);

// Like realloc.
void *reallocate(void *block, size_t count, size_t item_size);

// Makes room for one more item in an array of `count` that has only ever been sized by this
// function. The capacity is implied by the count, so the caller need not store it.
void *grow_array(void *items, int count, size_t item_size);

#endif
