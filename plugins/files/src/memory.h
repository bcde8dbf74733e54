// Allocation. Release every block with free().
//
// In the library, whatever allocates may return NULL. The md25 program ends in memory_ran_out, so
// there nothing does.
#ifndef MD25_FILES_MEMORY_H
#define MD25_FILES_MEMORY_H

#include <stddef.h>

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

// Is called when an allocation fails. The library and the program each define it.
void memory_ran_out(void);

// A zeroed array.
void *allocate(size_t count, size_t item_size);

// Like realloc.
void *reallocate(void *block, size_t count, size_t item_size);

// Makes room for one more item in an array of `count` that has only ever been sized by this
// function. The capacity is implied by the count, so the caller need not store it. On
// failure the array is as it was.
void *grow_array(void *items, int count, size_t item_size);

#endif
