// Prefixes, which let a name such as "run" stand for "pistol_run" where a part has that scene. They
// last for one tick, so an actor has nothing to keep for them.
#include "bindings/bindings.h"

#include <string.h>

enum { MAX_PREFIXES = 16, MAX_PREFIXED_NAME = 256 };

int mdi_set_prefixes(lua_State *L) {
  script *s = script_of(L);
  const proxy *self = to_proxy(L, 1, PROXY_PART);
  if (!self) mdi_raise(L, "call prefix with a colon, as in part:prefix(...)");
  const part *p = &s->character->parts[self->index];
  mdi_check_leads(L, p);
  int count = lua_istable(L, 2) && lua_rawlen(L, 2) <= MAX_PREFIXES ? (int)lua_rawlen(L, 2) : -1;
  for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, 2, i) != LUA_TSTRING) count = -1;
  }
  if (count < 0)
    mdi_raise(L, "prefix takes a list of up to %d names, as in { \"pistol\" }", MAX_PREFIXES);
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->prefix_lists);
  lua_pushvalue(L, 2);
  lua_rawseti(L, -2, p->track + 1);
  s->prefixed |= (uint64_t)1 << p->track;
  return 0;
}

// The prefix is on top of the stack. The rules may have changed the list since they gave it.
static int find_prefixed(lua_State *L, const scene_list *scenes, const char *name) {
  char joined[MAX_PREFIXED_NAME];
  size_t length = lua_type(L, -1) == LUA_TSTRING ? lua_rawlen(L, -1) : 0,
         name_size = strlen(name) + 1;
  if (length == 0 || length + 1 + name_size > sizeof joined) return -1;
  memcpy(joined, lua_tostring(L, -1), length);
  joined[length] = '_';
  memcpy(joined + length + 1, name, name_size);
  return mdi_find_scene(scenes, joined);
}

int mdi_resolve_scene(lua_State *L, int track_index, const char *name) {
  const script *s = script_of(L);
  const scene_list *scenes = &s->character->tracks[track_index].scenes;
  if (!(s->prefixed >> track_index & 1)) return mdi_find_scene(scenes, name);
  int top = lua_gettop(L), found = -1;
  lua_rawgeti(L, LUA_REGISTRYINDEX, s->prefix_lists);
  lua_rawgeti(L, top + 1, track_index + 1);
  for (int i = 1; found < 0 && i <= MAX_PREFIXES && lua_rawgeti(L, top + 2, i) != LUA_TNIL; i++) {
    found = find_prefixed(L, scenes, name);
    lua_pop(L, 1);
  }
  lua_settop(L, top);
  return found >= 0 ? found : mdi_find_scene(scenes, name);
}
