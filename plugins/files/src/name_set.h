// A set of strings, kept in byte order. A zeroed one is empty.
#ifndef MD25_FILES_NAME_SET_H
#define MD25_FILES_NAME_SET_H

#include <stdbool.h>

typedef struct name_set {
  char **names;
  int count;
  bool incomplete; // memory ran out, and a name was left out
} name_set;

// Copies the name. Returns false if it was there already, or was left out.
bool name_set_add(name_set *set, const char *name);
bool name_set_has(const name_set *set, const char *name);
int name_set_index(const name_set *set, const char *name); // -1 if it is not there

// The first name that matches in any letter case, or NULL. It looks at each in turn.
const char *name_set_find_folded(const name_set *set, const char *name);

// Adds the name if it is new, and returns the set's copy, which lasts until the set is cleared.
// Returns NULL if it was left out.
const char *name_set_keep(name_set *set, const char *name);

// Adding names one at a time moves those after each, which is slow for many. Append them instead,
// and then sort the set, before any other use of it.
bool name_set_append(name_set *set, const char *name);
void name_set_sort(name_set *set);

// Leaves the set empty and ready for use.
void name_set_clear(name_set *set);

#endif
