#include "base/name_set.h"

#include "base/memory.h"
#include "base/text.h"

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
    if (SDL_strcasecmp(set->names[i], name) == 0) return set->names[i];
  }
  return NULL;
}

bool name_set_add(name_set *set, const char *name) {
  if (name_set_has(set, name)) return false;
  int at = position(set, name);
  set->names = grow_array(set->names, set->count, sizeof *set->names);
  memmove(set->names + at + 1, set->names + at, (size_t)(set->count - at) * sizeof *set->names);
  set->names[at] = text_copy(name);
  set->count++;
  return true;
}

const char *name_set_keep(name_set *set, const char *name) {
  name_set_add(set, name);
  return set->names[position(set, name)];
}

void name_set_append(name_set *set, const char *name) {
  set->names = grow_array(set->names, set->count, sizeof *set->names);
  set->names[set->count++] = text_copy(name);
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
