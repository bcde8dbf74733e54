// Remembers what each name that rules give stands for, by the address of its Lua string. Lua keeps
// one copy of a short string, so a name is hashed and compared only the first time. The cache keeps
// those strings alive, so no other text can come to have one of their addresses.
#ifndef MD25_BINDINGS_NAME_CACHE_H
#define MD25_BINDINGS_NAME_CACHE_H

#include "sandbox/lua_build.h"

#include <limits.h>

enum { NOT_LOOKED_UP = INT_MIN, LONGEST_SHORT_STRING = 40 };

typedef struct name_key {
  const char *name;
  const char *prefix; // or NULL
  int track;
} name_key;

// It is valid until the next name is asked for. Its users fill it in as they need to.
typedef struct cached_name {
  const char *name, *prefix;
  int track;
  int scene;         // -1 if there is none; at first NOT_LOOKED_UP
  int value;         // a Lua value, for mdi_push_cached_value; at first 0
  int variant_count; // if that is a list of them
} cached_name;

// A zeroed one is ready.
typedef struct name_cache {
  cached_name *cells; // a hash table, at most half full, in memory that Lua owns
  uint32_t mask;
  int room;        // how many more names those take; a long one counts as several
  int kept;        // a registry reference to the table that keeps the cells, names and values alive
  int value_count; // in that table
} name_cache;

// The cell that has the key, or the empty one where it would go.
static inline cached_name *cell_of_name(const name_cache *cache, name_key key) {
  uint32_t mixed =
      (uint32_t)(uintptr_t)key.name + 3 * (uint32_t)(uintptr_t)key.prefix + (uint32_t)key.track;
  for (uint32_t i = mixed * 0x9E3779B1U >> 16;; i++) {
    cached_name *cell = &cache->cells[i & cache->mask];
    if (cell->name == key.name && cell->prefix == key.prefix && cell->track == key.track)
      return cell;
    if (!cell->name) return cell;
  }
}

// NULL if it has no such cell yet, or the key's texts are not its own. Any text will do.
static inline cached_name *find_cached_name(const name_cache *cache, name_key key) {
  cached_name *cell = cache->cells ? cell_of_name(cache, key) : NULL;
  return cell && cell->name ? cell : NULL;
}

// Finds a cell by its texts, or adds one. Names may come from inputs, and so be without number: a
// full cache starts again.
cached_name *mdi_add_cached_name(lua_State *L, name_cache *cache, const char *name,
                                 const char *prefix, int track);

static inline cached_name *cached_name_for(lua_State *L, name_cache *cache, name_key key) {
  cached_name *cell = find_cached_name(cache, key);
  return cell ? cell : mdi_add_cached_name(L, cache, key.name, key.prefix, key.track);
}

// Makes the value on top of the stack a cell's, and leaves it there.
void mdi_cache_value(lua_State *L, name_cache *cache, cached_name *cell);

void mdi_push_cached_value(lua_State *L, const name_cache *cache, const cached_name *cell);

#endif
