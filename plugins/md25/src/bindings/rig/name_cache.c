#include "bindings/rig/name_cache.h"

#include "sandbox/limits.h"

#include <string.h>

enum { FEWEST_CELLS = 64, MOST_CELLS = 8192, BYTES_PER_NAME = 64 };

enum { CELLS = 1 }; // where the table of what is kept has them. The values follow

// What adding a name and looking it up takes, in instructions. That depends on what other actors
// have asked for, so it is only noted.
enum { ADDING_COST = 20 };

// Pushes a userdata of empty cells.
static cached_name *push_cells(lua_State *L, uint32_t count) {
  cached_name *cells = lua_newuserdatauv(L, count * sizeof *cells, 0);
  for (uint32_t i = 0; i < count; i++) cells[i] = (cached_name){0};
  return cells;
}

static void start_again(lua_State *L, name_cache *cache) {
  lua_newtable(L);
  cached_name *cells = push_cells(L, FEWEST_CELLS);
  lua_rawseti(L, -2, CELLS);
  int kept = luaL_ref(L, LUA_REGISTRYINDEX);
  if (cache->cells) luaL_unref(L, LUA_REGISTRYINDEX, cache->kept);
  *cache = (name_cache){cells, FEWEST_CELLS - 1, FEWEST_CELLS / 2, kept, CELLS};
}

static void grow(lua_State *L, name_cache *cache) {
  const cached_name *old = cache->cells;
  uint32_t old_count = cache->mask + 1;
  lua_rawgeti(L, LUA_REGISTRYINDEX, cache->kept);
  cache->cells = push_cells(L, 2 * old_count);
  cache->mask = 2 * old_count - 1;
  cache->room += (int)old_count / 2;
  for (const cached_name *cell = old; cell < old + old_count; cell++) {
    if (cell->name) *cell_of_name(cache, (name_key){cell->name, cell->prefix, cell->track}) = *cell;
  }
  lua_rawseti(L, -2, CELLS);
  lua_pop(L, 1);
}

// The cache's own string of that text. The table that keeps it is on top of the stack.
static const char *keep_text(lua_State *L, name_cache *cache, const char *text) {
  size_t length = strlen(text);
  // Rules never have the cache's copy of a long string, so each use of one comes here.
  if (length > LONGEST_SHORT_STRING) mdi_charge(L, (double)length / 32);
  const char *kept = lua_pushlstring(L, text, length);
  lua_pushvalue(L, -1);
  if (lua_rawget(L, -3) == LUA_TSTRING) {
    kept = lua_tostring(L, -1);
    lua_pop(L, 2);
    return kept;
  }
  lua_copy(L, -2, -1);
  lua_rawset(L, -3);
  cache->room -= (int)(length / BYTES_PER_NAME);
  return kept;
}

cached_name *mdi_add_cached_name(lua_State *L, name_cache *cache, const char *name,
                                 const char *prefix, int track) {
  mdi_note_work(sandbox_of(L), ADDING_COST);
  if (cache->room <= 0)
    (cache->cells && cache->mask + 1 < MOST_CELLS ? grow : start_again)(L, cache);
  lua_rawgeti(L, LUA_REGISTRYINDEX, cache->kept);
  name_key key = {keep_text(L, cache, name), NULL, track};
  if (prefix) key.prefix = keep_text(L, cache, prefix);
  lua_pop(L, 1);
  cached_name *cell = cell_of_name(cache, key);
  if (cell->name) return cell;
  *cell = (cached_name){key.name, key.prefix, track, .scene = NOT_LOOKED_UP};
  cache->room--;
  return cell;
}

void mdi_cache_value(lua_State *L, name_cache *cache, cached_name *cell) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, cache->kept);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, cache->value_count + 1);
  lua_pop(L, 1);
  cell->value = ++cache->value_count;
}

void mdi_push_cached_value(lua_State *L, const name_cache *cache, const cached_name *cell) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, cache->kept);
  lua_rawgeti(L, -1, cell->value);
  lua_replace(L, -2);
}
