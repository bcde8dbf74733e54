#include "mod/name_counts.h"

#include "base/memory.h"

#include <stdlib.h>

name_counts name_counts_create(name_set names) {
  name_set_sort(&names);
  return (name_counts){names, allocate((size_t)names.count, sizeof(int))};
}

void name_counts_free(name_counts *self) {
  name_set_clear(&self->names);
  free(self->counts);
}

int *name_counts_find(const name_counts *self, const char *name) {
  int at = name_set_index(&self->names, name);
  return at < 0 ? NULL : &self->counts[at];
}
