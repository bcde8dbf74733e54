#include "bindings/scene_names.h"

#include "bindings/arguments.h"

#include <math.h>
#include <string.h>

enum { MAX_PREFIXES = 16, MAX_PREFIXED_NAME = 256 };

// ---- Prefixes ----------------------------------------------------------------------------------

int mdi_set_prefixes(lua_State *L) {
  rules_context *context = context_of(L);
  const proxy *self = to_proxy(L, 1, PROXY_PART);
  if (!self) mdi_raise(L, "call prefix with a colon, as in part:prefix(...)");
  const part *p = &context->character->parts[self->index];
  mdi_check_leads(L, p);
  int count = mdi_thaw(L, 2) && lua_rawlen(L, 2) <= MAX_PREFIXES ? (int)lua_rawlen(L, 2) : -1;
  for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, 2, i) != LUA_TSTRING) count = -1;
  }
  if (count < 0)
    mdi_raise(L, "prefix takes a list of up to %d names, as in { \"pistol\" }", MAX_PREFIXES);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.prefix_lists);
  lua_pushvalue(L, 2);
  lua_rawseti(L, -2, p->track + 1);
  context->tick.prefixed |= (uint64_t)1 << p->track;
  return 0;
}

bool mdi_push_prefix(lua_State *L, int track_index, int n) {
  const rules_context *context = context_of(L);
  if (!(context->tick.prefixed >> track_index & 1) || n > MAX_PREFIXES) return false;
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.prefix_lists);
  lua_rawgeti(L, -1, track_index + 1);
  bool found = lua_rawgeti(L, -1, n) == LUA_TSTRING;
  lua_replace(L, -3);
  lua_pop(L, found ? 1 : 2);
  return found;
}

// A call on the rig may hash a name for each of 64 tracks and 16 prefixes, so a long one is paid
// for.
static int find_scene(lua_State *L, const scene_list *scenes, const char *name) {
  size_t length = strlen(name);
  if (length > 32) mdi_charge(L, (double)length / 32);
  return mdi_find_scene(scenes, name);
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
  return find_scene(L, scenes, joined);
}

int mdi_resolve_scene(lua_State *L, int track_index, const char *name) {
  const rules_context *context = context_of(L);
  const scene_list *scenes = &context->character->tracks[track_index].scenes;
  if (!(context->tick.prefixed >> track_index & 1)) return find_scene(L, scenes, name);
  int top = lua_gettop(L), found = -1;
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.prefix_lists);
  lua_rawgeti(L, top + 1, track_index + 1);
  for (int i = 1; found < 0 && i <= MAX_PREFIXES && lua_rawgeti(L, top + 2, i) != LUA_TNIL; i++) {
    found = find_prefixed(L, scenes, name);
    lua_pop(L, 1);
  }
  lua_settop(L, top);
  return found >= 0 ? found : find_scene(L, scenes, name);
}

// ---- Checking ----------------------------------------------------------------------------------

static int check_scene_number(lua_State *L, int index, const char *part_name, int scene_count) {
  double value = mdi_check_number(L, index, "a scene");
  int number = (int)fmax(INT32_MIN, fmin(value, INT32_MAX)); // fractions are cut, as in DarkPlaces
  if (number >= 0 && number < scene_count) return number;
  mdi_report_once(sandbox_of(L), MD25_WARNING, mdi_calling_place(L),
                  lua_pushfstring(L,
                                  "%s has scenes 0 to %d, so number %d plays scene 0; use a name",
                                  part_name, scene_count - 1, number));
  lua_pop(L, 1);
  return number;
}

void mdi_suggest_scenes(lua_State *L, suggestion *nearest, const scene_list *scenes) {
  mdi_charge(L, scenes->count * 10.0);
  for (int i = 0; i < scenes->count; i++) mdi_suggest(nearest, scenes->items[i].info.name);
}

static void refuse_scene_of_another_part(lua_State *L, const char *name, const char *part_name) {
  const md25_character *character = context_of(L)->character;
  for (int t = 0; t < character->track_count; t++) {
    if (mdi_find_scene(&character->tracks[t].scenes, name) < 0) continue;
    mdi_raise(L, "unknown %s scene \"%s\"; did you mean to play it on rig.%s, which has it?",
              part_name, name, character->parts[character->tracks[t].leader].info.name);
  }
}

int mdi_check_scene(lua_State *L, int index, int track_index) {
  const md25_character *character = context_of(L)->character;
  const scene_list *scenes = &character->tracks[track_index].scenes;
  const char *part_name = character->parts[character->tracks[track_index].leader].info.name;
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER) return check_scene_number(L, index, part_name, scenes->count);
  if (type != LUA_TSTRING) {
    mdi_raise(L, "a scene must be a name or a number, not %s", luaL_typename(L, index));
  }
  int number = mdi_resolve_scene(L, track_index, lua_tostring(L, index));
  if (number >= 0) return number;
  refuse_scene_of_another_part(L, lua_tostring(L, index), part_name);
  suggestion nearest = {.wanted = lua_tostring(L, index)};
  mdi_suggest_scenes(L, &nearest, scenes);
  mdi_raise_unknown(L, lua_pushfstring(L, "%s scene", part_name), &nearest);
}
