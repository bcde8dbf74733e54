// A trie that branches on two bits of a name's hash at each level. When the hash's bits run out it
// branches on the name's own, so names that are made to collide stay quick to find.
#include "base/name_table.h"

enum { BRANCHES = 4, LEVELS_A_BYTE = 4, HASH_LEVELS = 16 };

typedef struct name_node {
  struct name_node *children[BRANCHES];
  span name;
  uint32_t hash;
  int number;
} name_node;

static int byte_at(const name_table *names, span name, int index) {
  if (index >= name.length) return 0;
  return (uint8_t)(names->case_sensitive ? name.start[index] : fold_case(name.start[index]));
}

static uint32_t hash_of(const name_table *names, span name) {
  uint32_t hash = 2166136261U; // FNV-1a
  for (int i = 0; i < name.length; i++)
    hash = (hash ^ (uint32_t)byte_at(names, name, i)) * 16777619U;
  return hash ^ (hash >> 15);
}

static bool same_name(const name_table *names, span a, span b) {
  int i = 0;
  while (i < a.length && byte_at(names, a, i) == byte_at(names, b, i)) i++;
  return i == a.length && i == b.length;
}

static uint32_t branch_at(const name_table *names, span name, uint32_t hash, int level) {
  if (level < HASH_LEVELS) return (hash >> 2 * level) % BRANCHES;
  int byte = byte_at(names, name, (level - HASH_LEVELS) / LEVELS_A_BYTE);
  return (uint32_t)(byte >> 2 * (level % LEVELS_A_BYTE)) % BRANCHES;
}

// The link that leads to the name, or the empty one where it would go.
static name_node **link_for(name_table *names, span name, uint32_t hash) {
  name_node **link = &names->root;
  for (int level = 0; *link; level++) {
    if ((*link)->hash == hash && same_name(names, (*link)->name, name)) break;
    link = &(*link)->children[branch_at(names, name, hash, level)];
  }
  return link;
}

int mdi_find_name(const name_table *names, span name) {
  name_table searched = *names;
  const name_node *found = *link_for(&searched, name, hash_of(names, name));
  return found ? found->number : -1;
}

int mdi_insert_name(loader *load, name_table *names, span name, int number) {
  uint32_t hash = hash_of(names, name);
  name_node **link = link_for(names, name, hash);
  if (!*link) {
    *link = mdi_scratch(load, 1, sizeof **link);
    **link = (name_node){.name = name, .hash = hash, .number = number};
  }
  return (*link)->number;
}
