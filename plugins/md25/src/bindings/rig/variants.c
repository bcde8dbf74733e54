#include "bindings/rig/variants.h"

#include "bindings/rig/scene_names.h"
#include "sandbox/frozen_table.h"

// What a look costs, in instructions. It is the same on a miss, which depends on other actors.
enum { LOOK_COST = 20 };

static const char none_key = 0; // its address is a key in the registry

// Pushes the list for a prefix, which is empty or ends with an underscore. Returns how long it is.
static int push_new_list(lua_State *L, const scene_list *scenes, const char *prefix,
                         const char *name) {
  lua_newtable(L);
  int count = 0;
  for (int letter = 'a' - 1; letter <= 'z'; letter++) {
    const char *variant = lua_pushfstring(L, letter < 'a' ? "%s" : "%s_%c", name, letter);
    bool exists = mdi_find_scene(scenes, lua_pushfstring(L, "%s%s", prefix, variant)) >= 0;
    lua_pop(L, exists ? 1 : 2);
    if (exists) lua_rawseti(L, -2, ++count);
  }
  if (count > 0) {
    mdi_freeze(L);
  } else {
    lua_pop(L, 1);
    mdi_push_no_variants(L);
  }
  return count;
}

static void cache_list(lua_State *L, cached_name *cell) {
  rules_context *context = context_of(L);
  const char *prefix = lua_pushfstring(L, cell->prefix ? "%s_" : "", cell->prefix);
  cell->variant_count =
      push_new_list(L, &context->character->tracks[cell->track].scenes, prefix, cell->name);
  mdi_cache_value(L, &context->names, cell);
  lua_pop(L, 2);
}

int mdi_push_variants(lua_State *L, int track_index, const char *name) {
  rules_context *context = context_of(L);
  int count = prefix_count(context, track_index);
  mdi_charge(L, LOOK_COST * (count + 1));
  for (int i = 0;; i++) {
    const char *prefix = i < count ? context->prefixes[track_index].items[i] : "";
    cached_name *cell =
        cached_name_for(L, &context->names, (name_key){name, *prefix ? prefix : NULL, track_index});
    if (!cell->value) cache_list(L, cell);
    if (cell->variant_count == 0 && i < count) continue;
    mdi_push_cached_value(L, &context->names, cell);
    return cell->variant_count;
  }
}

void mdi_push_no_variants(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &none_key) != LUA_TNIL) return;
  lua_pop(L, 1);
  lua_newtable(L);
  mdi_freeze(L);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &none_key);
}
