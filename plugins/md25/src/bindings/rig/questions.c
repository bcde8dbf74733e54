#include "bindings/rig/questions.h"

#include "bindings/arguments.h"
#include "bindings/rig/scene_names.h"
#include "bindings/rig/variants.h"
#include "sandbox/frozen_table.h"
#include "sandbox/stdlib.h"

static inline track_range check_tracks(lua_State *L, const char *method) {
  return tracks_of(L, check_self(L, method));
}

static inline const char *check_name(lua_State *L, int index, const char *usage) {
  const char *name = to_string(L, index);
  if (!name) mdi_raise(L, "%s, not %s", usage, luaL_typename(L, index));
  return name;
}

// ---- The first of some names -------------------------------------------------------------------

// Asks about the name on top of the stack. If it finds anything, it leaves the answer on top.
typedef bool name_question(lua_State *L, track_range tracks);

static bool has_named_scene(lua_State *L, track_range tracks) {
  const char *name = to_string(L, -1);
  for (int t = tracks.first; t < tracks.end; t++) {
    if (mdi_resolve_scene(L, t, name) >= 0) return true;
  }
  return false;
}

// The rig's are those of the part that has most.
static bool push_variants(lua_State *L, track_range tracks) {
  const char *name = to_string(L, -1);
  int most = mdi_push_variants(L, tracks.first, name);
  for (int t = tracks.first + 1; t < tracks.end; t++) {
    int count = mdi_push_variants(L, t, name);
    lua_remove(L, count > most ? -2 : -1);
    if (count > most) most = count;
  }
  return most > 0;
}

enum { NAMES = 2, PREFIX };

// Replaces the name on top of the stack with PREFIX_name.
static void add_prefix(lua_State *L) {
  name_cache *cache = &context_of(L)->names;
  name_key key = {to_string(L, -1), to_string(L, PREFIX), .track = -1};
  cached_name *cell = cached_name_for(L, cache, key);
  lua_pop(L, 1);
  if (cell->value) {
    mdi_push_cached_value(L, cache, cell);
    return;
  }
  // Making a long string is charged for, so it must not depend on what other actors have asked.
  lua_pushfstring(L, "%s_%s", cell->prefix, cell->name);
  if (lua_rawlen(L, -1) <= LONGEST_SHORT_STRING) mdi_cache_value(L, cache, cell);
}

// Asks about each of the names under the prefix, if there is one, and then about each as it is.
// Returns whether there is an answer, on top of the stack.
static bool ask_in_turn(lua_State *L, const char *method, name_question *ask) {
  track_range tracks = check_tracks(L, method);
  if (lua_isnone(L, NAMES)) lua_pushnil(L);
  bool is_list = mdi_thaw(L, NAMES), has_prefix = lua_toboolean(L, PREFIX);
  if (has_prefix) check_name(L, PREFIX, "the prefix must be a name");
  lua_Integer count = is_list ? (lua_Integer)lua_rawlen(L, NAMES) : 1;
  for (int prefixed = has_prefix, top = lua_gettop(L); prefixed >= 0; prefixed--) {
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, top)) {
      mdi_charge(L, 4 * (tracks.end - tracks.first));
      if (is_list) lua_rawgeti(L, NAMES, i);
      if (!is_list) lua_pushvalue(L, NAMES);
      if (!to_string(L, -1)) {
        if (lua_isboolean(L, -1) && !lua_toboolean(L, -1)) continue;
        mdi_raise(L, "%s takes the name of a scene, or a list of names, not %s", method,
                  luaL_typename(L, -1));
      }
      if (prefixed) add_prefix(L);
      if (ask(L, tracks)) return true;
    }
  }
  return false;
}

static int first(lua_State *L) {
  if (!ask_in_turn(L, "first", has_named_scene)) lua_pushnil(L);
  return 1;
}

static int variants(lua_State *L) {
  if (!ask_in_turn(L, "variants", push_variants)) mdi_push_no_variants(L);
  return 1;
}

// ---- About a scene -----------------------------------------------------------------------------

static bool push_cue_time(lua_State *L, int track_index, int number, const char *cue) {
  const scene *s = scene_at(&context_of(L)->character->tracks[track_index].scenes, number);
  mdi_charge(L, s->cue_count);
  int pose = -1;
  for (const scene_cue *c = s->cues; s->cue_count > 0 && c < s->cues + s->cue_count; c++) {
    if (strcmp(c->name, cue) == 0 && (pose < 0 || c->pose < pose)) pose = c->pose;
  }
  if (pose >= 0) lua_pushnumber(L, pose / (double)s->info.fps);
  return pose >= 0;
}

static int cue_time(lua_State *L) {
  track_range tracks = check_tracks(L, "cue_time");
  const char *cue = check_name(L, 3, "cue_time takes a scene, then the name of a cue");
  if (tracks.end - tracks.first == 1) {
    if (!push_cue_time(L, tracks.first, mdi_check_scene(L, 2, tracks.first), cue)) lua_pushnil(L);
    return 1;
  }
  const char *name = check_name(L, 2, "the rig takes a scene by name");
  bool has_scene = false;
  for (int t = tracks.first; t < tracks.end; t++) {
    int number = mdi_resolve_scene(L, t, name);
    if (number >= 0 && push_cue_time(L, t, number, cue)) return 1;
    has_scene |= number >= 0;
  }
  if (!has_scene) mdi_refuse_rig_scene(L, name);
  lua_pushnil(L);
  return 1;
}

static int speed(lua_State *L) {
  const md25_character *character = context_of(L)->character;
  track_range tracks = check_tracks(L, "speed");
  const char *name = check_name(L, 2, "speed takes a scene by name");
  double found = 0;
  for (int t = tracks.first; found == 0 && t < tracks.end; t++) {
    int number = mdi_resolve_scene(L, t, name);
    if (number >= 0) found = scene_at(&character->tracks[t].scenes, number)->info.speed;
  }
  if (found > 0) {
    lua_pushnumber(L, found);
  } else {
    lua_pushnil(L);
  }
  return 1;
}

void mdi_add_rig_questions(lua_State *L) {
  static const luaL_Reg methods[] = {{"first", first},
                                     {"variants", variants},
                                     {"cue_time", cue_time},
                                     {"speed", speed},
                                     {NULL, NULL}};
  luaL_setfuncs(L, methods, 0);
}

// ---- Of a part alone ---------------------------------------------------------------------------

static const scene *check_own_scene(lua_State *L, const char *method) {
  int t = check_tracks(L, method).first;
  return scene_at(&context_of(L)->character->tracks[t].scenes, mdi_check_scene(L, 2, t));
}

static int is_looping(lua_State *L) {
  lua_pushboolean(L, check_own_scene(L, "loops")->info.loop);
  return 1;
}

// How many of a track's first scenes merely stand for its model's poses, ahead of guessed runs.
static int count_lone_poses(const md25_character *character, const track_info *info) {
  const md25_mesh *mesh = character->parts[info->leader].info.mesh;
  if (info->scenes.sidecar || !mesh || info->scenes.count <= mesh->pose_count) return 0;
  for (int i = 0; i < mesh->pose_count; i++) {
    const md25_scene *s = &info->scenes.items[i].info;
    if (s->first != i || s->count != 1) return 0;
  }
  return mesh->pose_count;
}

static int list_scenes(lua_State *L) {
  const md25_character *character = context_of(L)->character;
  const track_info *info = &character->tracks[check_tracks(L, "scenes").first];
  mdi_charge(L, 4.0 * info->scenes.count);
  lua_newtable(L);
  int lone = count_lone_poses(character, info);
  for (int i = lone; i < info->scenes.count; i++) {
    lua_pushstring(L, info->scenes.items[i].info.name);
    lua_rawseti(L, -2, i - lone + 1);
  }
  return 1;
}

void mdi_add_part_questions(lua_State *L) {
  static const luaL_Reg methods[] = {{"loops", is_looping}, {"scenes", list_scenes}, {NULL, NULL}};
  mdi_add_rig_questions(L);
  luaL_setfuncs(L, methods, 0);
}
