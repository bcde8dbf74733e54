#include "name_set.h"

#include "memory.h"
#include "text.h"

#include <stdlib.h>
#include <string.h>

// The index at which the name is, or would be inserted.
static int position(const name_set *set, const char *name) {
  int low = 0, high = set->count;
  while (low < high) {
    int middle = low + (high - low) / 2;
    if (strcmp(set->names[middle], name) < 0) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

int name_set_index(const name_set *set, const char *name) {
  int at = position(set, name);
  return at < set->count && strcmp(set->names[at], name) == 0 ? at : -1;
}

bool name_set_has(const name_set *set, const char *name) {
  return name_set_index(set, name) >= 0;
}

const char *name_set_find_folded(const name_set *set, const char *name) {
  for (int i = 0; i < set->count; i++) {
    if (text_compare(set->names[i], name) == 0) return set->names[i];
  }
  return NULL;
}

bool name_set_append(name_set *set, const char *name) {
  char **names = grow_array(set->names, set->count, sizeof *names);
  if (names) set->names = names;
  char *copy = names ? text_copy(name) : NULL;
  if (copy) names[set->count++] = copy;
  set->incomplete |= !copy;
  return copy != NULL;
}

bool name_set_add(name_set *set, const char *name) {
  int at = position(set, name), last = set->count;
  if (name_set_has(set, name) || !name_set_append(set, name)) return false;
  char *copy = set->names[last];
  memmove(set->names + at + 1, set->names + at, (size_t)(last - at) * sizeof copy);
  set->names[at] = copy;
  return true;
}

const char *name_set_keep(name_set *set, const char *name) {
  name_set_add(set, name);
  int at = name_set_index(set, name);
  return at < 0 ? NULL : set->names[at];
}

static int by_bytes(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

void name_set_sort(name_set *set) {
  if (set->count < 2) return;
  qsort(set->names, (size_t)set->count, sizeof *set->names, by_bytes);
  int kept = 1;
  for (int i = 1; i < set->count; i++) {
    if (strcmp(set->names[kept - 1], set->names[i]) == 0) {
      free(set->names[i]);
    } else {
      set->names[kept++] = set->names[i];
    }
  }
  set->count = kept;
}

void name_set_clear(name_set *set) {
  for (int i = 0; i < set->count; i++) free(set->names[i]);
  free(set->names);
  *set = (name_set){0};
}
