#include "bindings/rig/rig.h"

#include "bindings/arguments.h"
#include "bindings/rig/bone_methods.h"
#include "bindings/rig/fields.h"
#include "bindings/rig/options.h"
#include "bindings/rig/play.h"
#include "bindings/rig/questions.h"
#include "bindings/rig/scene_names.h"
#include "sandbox/proxies.h"
#include "sandbox/stdlib.h"

static void push_methods(lua_State *L) {
  lua_createtable(L, 0, 64);
  mdi_add_part_methods(L);
  mdi_add_part_questions(L);
  mdi_add_bone_methods(L);
  lua_pushcfunction(L, mdi_set_prefixes);
  lua_setfield(L, -2, "prefix");
}

static void push_accessor(lua_State *L, lua_CFunction function, int names) {
  lua_pushvalue(L, names);
  lua_pushcclosure(L, function, 1);
}

// Pushes a table of the parts, by name.
static void push_parts(lua_State *L) {
  const md25_character *character = context_of(L)->character;
  lua_newtable(L);
  push_methods(L);
  int methods = lua_gettop(L), names = methods + 1;
  lua_createtable(L, 0, 256); // with room to spare, few names collide
  for (lua_pushnil(L); lua_next(L, methods);) lua_setfield(L, names, lua_tostring(L, -2));
  mdi_add_field_names(L);
  for (int i = 0; i < character->part_count; i++) {
    push_proxy(L, PROXY_PART, i);
    lua_pushvalue(L, methods);
    lua_setiuservalue(L, -2, PROXY_FIELDS);
    push_accessor(L, mdi_read_field, names);
    push_accessor(L, mdi_write_field, names);
    mdi_seal_proxy(L, "part");
    lua_setfield(L, methods - 1, character->parts[i].info.name);
  }
  lua_pop(L, 2);
}

static int name_unknown_part(lua_State *L) {
  // A near miss of a method is named as that; anything else is taken for a part.
  suggestion method = {.wanted = mdi_push_text(L, 2)};
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    if (lua_isfunction(L, -1)) mdi_suggest(&method, lua_tostring(L, -2));
  }
  if (method.close && method.distance <= 1) mdi_raise_unknown(L, "method", &method);
  mdi_raise_unknown_key(L, "part", 2, lua_upvalueindex(1));
}

static int refuse_new_part(lua_State *L) {
  const char *key = mdi_push_text(L, 2);
  const char *first = context_of(L)->character->parts[0].info.name;
  mdi_raise(L, "rig.%s cannot be set; fields belong to parts, as in rig.%s.yaw", key, first);
}

static int iterate_parts(lua_State *L) {
  lua_getglobal(L, "pairs");
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_call(L, 1, 3);
  return 3;
}

static int find_part(lua_State *L) {
  if (!to_proxy(L, 1, PROXY_RIG) || lua_type(L, 2) != LUA_TSTRING)
    mdi_raise(L, "part takes a name, as in rig:part(\"cape\")");
  lua_settop(L, 2);
  lua_rawget(L, lua_upvalueindex(1));
  return 1;
}

static int find_root(lua_State *L) {
  lua_getfield(L, lua_upvalueindex(1), context_of(L)->character->parts[0].info.name);
  return 1;
}

// Pushes the parts that `pairs` gives: all but a found torso.
static void push_listed_parts(lua_State *L, int parts) {
  const md25_character *character = context_of(L)->character;
  lua_newtable(L);
  for (const part *p = character->parts; p < character->parts + character->part_count; p++) {
    if (p->is_found_torso) continue;
    lua_getfield(L, parts, p->info.name);
    lua_setfield(L, -2, p->info.name);
  }
}

// Replaces a table of parts, and the table of methods above it, with a rig.
static void make_rig(lua_State *L) {
  int methods = lua_gettop(L), parts = methods - 1;
  lua_pushvalue(L, parts);
  lua_pushcclosure(L, find_part, 1);
  lua_setfield(L, methods, "part");
  lua_pushvalue(L, parts);
  lua_pushcclosure(L, find_root, 1);
  lua_setfield(L, methods, "root");
  // A part takes the place of a method of its name. character.lua refuses those of the chief ones.
  for (lua_pushnil(L); lua_next(L, parts);) lua_setfield(L, methods, lua_tostring(L, -2));
  lua_pushvalue(L, parts);
  lua_pushcclosure(L, name_unknown_part, 1);
  mdi_catch_missing_keys(L);
  push_proxy(L, PROXY_RIG, 0);
  lua_insert(L, methods);
  lua_pushcfunction(L, refuse_new_part);
  mdi_seal_proxy(L, "rig");

  lua_getmetatable(L, -1);
  push_listed_parts(L, parts);
  lua_pushcclosure(L, iterate_parts, 1);
  lua_setfield(L, -2, "__pairs");
  lua_pop(L, 1);
  lua_remove(L, parts);
}

void mdi_push_rig_proxy(lua_State *L) {
  mdi_make_prefix_lists(L);
  mdi_keep_option_names(L);
  push_parts(L);
  lua_newtable(L);
  mdi_add_rig_methods(L);
  mdi_add_rig_questions(L);
  make_rig(L);
}

// ---- md25.character ----------------------------------------------------------------------------

// Pushes a table of those methods of play.c that need no actor.
static void push_questions(lua_State *L) {
  lua_newtable(L);
  lua_newtable(L);
  mdi_add_part_methods(L);
  lua_getfield(L, -1, "has");
  lua_setfield(L, -3, "has");
  lua_getfield(L, -1, "duration");
  lua_setfield(L, -3, "duration");
  lua_pop(L, 1);
}

static int refuse_use(lua_State *L) {
  mdi_raise(L,
            "md25.character only answers questions, such as has and first; for \"%s\", use the rig "
            "that update is given",
            mdi_push_text(L, 2));
}

static int read_missing_answer(lua_State *L) {
  bool is_nil = lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), "first_scene") == 0;
  return is_nil ? 0 : refuse_use(L);
}

void mdi_push_character_proxy(lua_State *L) {
  const md25_character *character = context_of(L)->character;
  lua_newtable(L);
  for (int i = 0; i < character->part_count; i++) {
    const part *p = &character->parts[i];
    const scene_list *scenes = &character->tracks[p->track].scenes;
    push_proxy(L, PROXY_PART, i);
    push_questions(L);
    mdi_add_part_questions(L);
    lua_pushstring(L, p->info.name);
    lua_setfield(L, -2, "name");
    lua_pushboolean(L, scenes->fixed);
    lua_setfield(L, -2, "fixed");
    if (!p->follows) {
      lua_pushinteger(L, scenes->default_scene);
      lua_setfield(L, -2, "first_scene");
    }
    lua_pushcfunction(L, read_missing_answer);
    mdi_catch_missing_keys(L);
    lua_pushcfunction(L, refuse_use);
    mdi_seal_proxy(L, "part");
    lua_setfield(L, -2, p->info.name);
  }
  push_questions(L);
  mdi_add_rig_questions(L);
  make_rig(L);
}
