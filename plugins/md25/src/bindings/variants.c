#include "bindings/variants.h"

#include "bindings/scene_names.h"
#include "sandbox/frozen_table.h"

// Names may come from inputs, and so be without number. A full cache starts again.
enum { MOST_CACHED = 2048 };

// What a look costs, in instructions. It is the same on a miss, which depends on other actors.
enum { LOOK_COST = 20 };

static const char cache_key = 0, none_key = 0; // their addresses are keys in the registry

// Pushes the list for a prefix, which is empty or ends with an underscore.
static void push_new_list(lua_State *L, const scene_list *scenes, const char *prefix,
                          const char *name) {
  lua_newtable(L);
  int count = 0;
  for (int letter = 'a' - 1; letter <= 'z'; letter++) {
    const char *variant = lua_pushfstring(L, letter < 'a' ? "%s" : "%s_%c", name, letter);
    bool exists = mdi_find_scene(scenes, lua_pushfstring(L, "%s%s", prefix, variant)) >= 0;
    lua_pop(L, exists ? 1 : 2);
    if (exists) lua_rawseti(L, -2, ++count);
  }
  mdi_freeze(L);
}

static void push_cache(lua_State *L) {
  rules_context *context = context_of(L);
  if (context->cached_variants == 0 || context->cached_variants >= MOST_CACHED) {
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &cache_key);
    context->cached_variants = 1;
  }
  lua_rawgetp(L, LUA_REGISTRYINDEX, &cache_key);
}

// Pops a key, and replaces the table below it with its table of that key, which is made if need be.
static void descend(lua_State *L) {
  int parent = lua_gettop(L) - 1;
  lua_pushvalue(L, -1);
  if (lua_rawget(L, parent) == LUA_TNIL) {
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -2);
    lua_pushvalue(L, -2);
    lua_rawset(L, parent);
  }
  lua_replace(L, parent);
  lua_settop(L, parent);
}

// Replaces the prefix on top of the stack, or "" for none, with its list. Returns how long that is.
static int look_up(lua_State *L, int track_index, const char *name) {
  rules_context *context = context_of(L);
  int prefix = lua_gettop(L), by_name = prefix + 1;
  mdi_charge(L, LOOK_COST + (double)(strlen(name) + lua_rawlen(L, prefix)));
  push_cache(L);
  lua_pushinteger(L, track_index);
  descend(L);
  lua_pushvalue(L, prefix);
  descend(L);
  if (lua_getfield(L, by_name, name) == LUA_TNIL) {
    const char *text = lua_tostring(L, prefix);
    push_new_list(L, &context->character->tracks[track_index].scenes,
                  *text ? lua_pushfstring(L, "%s_", text) : "", name);
    lua_pushvalue(L, -1);
    lua_setfield(L, by_name, name);
    context->cached_variants++;
  }
  lua_replace(L, prefix);
  lua_settop(L, prefix);
  return (int)luaL_len(L, prefix);
}

int mdi_push_variants(lua_State *L, int track_index, const char *name) {
  for (int i = 1; mdi_push_prefix(L, track_index, i); i++, lua_pop(L, 1)) {
    int count = look_up(L, track_index, name);
    if (count > 0) return count;
  }
  lua_pushliteral(L, "");
  return look_up(L, track_index, name);
}

void mdi_push_no_variants(lua_State *L) {
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &none_key) != LUA_TNIL) return;
  lua_pop(L, 1);
  lua_newtable(L);
  mdi_freeze(L);
  lua_pushvalue(L, -1);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &none_key);
}
