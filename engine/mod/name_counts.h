// A number for each name of a list, found by binary search, so that 65536 scenes are no burden.
#ifndef ENGINE_NAME_COUNTS_H
#define ENGINE_NAME_COUNTS_H

#include "plugins/files/src/name_set.h"

typedef struct name_counts {
  name_set names;
  int *counts;
} name_counts;

// Takes over names that were gathered with name_set_append. Each count starts at 0.
name_counts name_counts_create(name_set names);
void name_counts_free(name_counts *self);

// NULL if the name is not in the list.
int *name_counts_find(const name_counts *self, const char *name);

#endif
