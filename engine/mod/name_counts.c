#include "mod/name_counts.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

name_counts name_counts_create(name_set names) {
  name_set_sort(&names);
  return (name_counts){names, allocate((size_t)names.count, sizeof(int))};
}

void name_counts_free(name_counts *self) {
  name_set_clear(&self->names);
  free(self->counts);
}

static int compare_to_item(const void *name, const void *item) {
  return strcmp(name, *(char *const *)item);
}

int *name_counts_find(const name_counts *self, const char *name) {
  char **first = self->names.names;
  if (!first) return NULL;
  char **found = bsearch(name, first, (size_t)self->names.count, sizeof *first, compare_to_item);
  return found ? &self->counts[found - first] : NULL;
}
