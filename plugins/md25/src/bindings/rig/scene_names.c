#include "bindings/rig/scene_names.h"

#include "bindings/arguments.h"

#include <math.h>
#include <string.h>

enum { MAX_PREFIXED_NAME = 256 };

// ---- Prefixes ----------------------------------------------------------------------------------

void mdi_make_prefix_lists(lua_State *L) {
  rules_context *context = context_of(L);
  context->prefixes =
      mdi_keep_array(L, &context->memory, context->character->track_count, sizeof(prefix_list));
  lua_newtable(L);
  context->refs.prefix_lists = luaL_ref(L, LUA_REGISTRYINDEX);
}

// Keeps the string on top of the stack alive, as a track's prefix of that number.
static void keep_prefix(lua_State *L, int track_index, int number) {
  rules_context *context = context_of(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.prefix_lists);
  lua_pushvalue(L, -2);
  lua_rawseti(L, -2, 1 + track_index * MAX_PREFIXES + number);
  lua_pop(L, 1);
  context->prefixes[track_index].items[number] = to_string(L, -1);
}

// How many names the list at `index` has; -1 if it is no list of prefixes.
static int count_prefixes(lua_State *L, int index) {
  lua_Unsigned length = mdi_thaw(L, index) ? lua_rawlen(L, index) : MAX_PREFIXES + 1;
  int count = length <= MAX_PREFIXES ? (int)length : -1;
  for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, index, i) != LUA_TSTRING) count = -1;
  }
  return count;
}

int mdi_set_prefixes(lua_State *L) {
  rules_context *context = context_of(L);
  const proxy *self = to_proxy(L, 1, PROXY_PART);
  if (!self) mdi_raise(L, "call prefix with a colon, as in part:prefix(...)");
  const part *p = &context->character->parts[self->index];
  mdi_check_leads(L, p);
  int count = count_prefixes(L, 2);
  if (count < 0)
    mdi_raise(L, "prefix takes a list of up to %d names, as in { \"pistol\" }", MAX_PREFIXES);
  prefix_list *list = &context->prefixes[p->track];
  for (int i = 0; i < count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, 2, i + 1);
    if (to_string(L, -1) != list->items[i]) keep_prefix(L, p->track, i);
  }
  list->count = count;
  context->tick.prefixed |= (uint64_t)1 << p->track;
  return 0;
}

// ---- Finding -----------------------------------------------------------------------------------

static int find_prefixed(const scene_list *scenes, const char *prefix, const char *name) {
  char joined[MAX_PREFIXED_NAME];
  size_t length = strlen(prefix), name_size = strlen(name) + 1;
  if (length == 0 || length + 1 + name_size > sizeof joined) return -1;
  memcpy(joined, prefix, length + 1);
  joined[length] = '_';
  memcpy(joined + length + 1, name, name_size);
  return mdi_find_scene(scenes, joined);
}

static int look_up(lua_State *L, int track_index, const char *prefix, const char *name) {
  rules_context *context = context_of(L);
  const scene_list *scenes = &context->character->tracks[track_index].scenes;
  cached_name *cell = cached_name_for(L, &context->names, (name_key){name, prefix, track_index});
  if (cell->scene == NOT_LOOKED_UP)
    cell->scene = prefix ? find_prefixed(scenes, prefix, name) : mdi_find_scene(scenes, name);
  return cell->scene;
}

static inline int find_scene(lua_State *L, int track_index, const char *prefix, const char *name) {
  const cached_name *cell =
      find_cached_name(&context_of(L)->names, (name_key){name, prefix, track_index});
  return cell && cell->scene != NOT_LOOKED_UP ? cell->scene : look_up(L, track_index, prefix, name);
}

int mdi_find_plain_scene(lua_State *L, int track_index, const char *name) {
  return find_scene(L, track_index, NULL, name);
}

static int resolve_under_prefixes(lua_State *L, int track_index, const char *name) {
  const prefix_list *list = &context_of(L)->prefixes[track_index];
  for (int i = 0; i < list->count; i++) {
    int found = find_scene(L, track_index, list->items[i], name);
    if (found >= 0) return found;
  }
  return find_scene(L, track_index, NULL, name);
}

int mdi_resolve_scene(lua_State *L, int track_index, const char *name) {
  if (prefix_count(context_of(L), track_index) > 0)
    return resolve_under_prefixes(L, track_index, name);
  return find_scene(L, track_index, NULL, name);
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

void mdi_refuse_rig_scene(lua_State *L, const char *name) {
  const md25_character *character = context_of(L)->character;
  suggestion nearest = {.wanted = name};
  for (int t = 0; t < rig_track_count(character); t++)
    mdi_suggest_scenes(L, &nearest, &character->tracks[t].scenes);
  mdi_raise_unknown(L, "scene", &nearest);
}

static void refuse_scene_of_another_part(lua_State *L, const char *name, const char *part_name) {
  const md25_character *character = context_of(L)->character;
  for (int t = 0; t < character->track_count; t++) {
    if (mdi_find_scene(&character->tracks[t].scenes, name) < 0) continue;
    mdi_raise(L, "unknown %s scene \"%s\"; did you mean to play it on rig.%s, which has it?",
              part_name, name, character->parts[character->tracks[t].leader].info.name);
  }
}

int mdi_check_scene_number(lua_State *L, int index, int track_index) {
  const md25_character *character = context_of(L)->character;
  const scene_list *scenes = &character->tracks[track_index].scenes;
  const char *part_name = character->parts[character->tracks[track_index].leader].info.name;
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER) return check_scene_number(L, index, part_name, scenes->count);
  if (type != LUA_TSTRING) {
    mdi_raise(L, "a scene must be a name or a number, not %s", luaL_typename(L, index));
  }
  refuse_scene_of_another_part(L, lua_tostring(L, index), part_name);
  suggestion nearest = {.wanted = lua_tostring(L, index)};
  mdi_suggest_scenes(L, &nearest, scenes);
  mdi_raise_unknown(L, lua_pushfstring(L, "%s scene", part_name), &nearest);
}
