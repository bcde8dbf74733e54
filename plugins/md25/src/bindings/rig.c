#include "bindings/rig.h"

#include "bindings/arguments.h"
#include "bindings/bone_methods.h"
#include "bindings/fields.h"
#include "bindings/play.h"
#include "bindings/scene_names.h"
#include "bindings/state.h"
#include "sandbox/stdlib.h"

static void push_methods(lua_State *L) {
  lua_createtable(L, 0, 32);
  mdi_add_part_methods(L);
  mdi_add_bone_methods(L);
  lua_pushcfunction(L, mdi_set_prefixes);
  lua_setfield(L, -2, "prefix");
}

static void push_accessor(lua_State *L, lua_CFunction function, int names, int index) {
  lua_pushvalue(L, names);
  lua_pushinteger(L, index);
  lua_pushcclosure(L, function, 2);
}

// Pushes a table of the parts, by name.
static void push_parts(lua_State *L) {
  const md25_character *character = context_of(L)->character;
  lua_newtable(L);
  push_methods(L);
  mdi_add_field_names(L);
  int names = lua_gettop(L);
  for (int i = 0; i < character->part_count; i++) {
    push_proxy(L, PROXY_PART, i);
    push_methods(L); // a table of its own, so that Lua finds a method with no call into C
    push_accessor(L, mdi_read_field, names, i);
    mdi_catch_missing_keys(L);
    push_accessor(L, mdi_write_field, names, i);
    mdi_seal_proxy(L, "part");
    lua_setfield(L, -3, character->parts[i].info.name);
  }
  lua_pop(L, 1);
}

static int name_unknown_part(lua_State *L) {
  // A near miss of a method is named as that; anything else is taken for a part.
  suggestion method = {.wanted = mdi_push_text(L, 2)};
  for (lua_pushnil(L); lua_next(L, 1); lua_pop(L, 1)) {
    if (lua_isfunction(L, -1)) mdi_suggest(&method, lua_tostring(L, -2));
  }
  if (method.distance <= 1) mdi_raise_unknown(L, "method", &method);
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

void mdi_push_rig_proxy(lua_State *L) {
  lua_newtable(L);
  context_of(L)->refs.prefix_lists = luaL_ref(L, LUA_REGISTRYINDEX); // by track, from 1
  push_parts(L);
  int parts = lua_gettop(L);
  push_proxy(L, PROXY_RIG, 0);

  mdi_push_copy(L, parts);
  mdi_add_rig_methods(L);
  lua_pushvalue(L, parts);
  lua_pushcclosure(L, name_unknown_part, 1);
  mdi_catch_missing_keys(L);
  lua_pushcfunction(L, refuse_new_part);
  mdi_seal_proxy(L, "rig");

  lua_getmetatable(L, -1);
  lua_pushvalue(L, parts);
  lua_pushcclosure(L, iterate_parts, 1);
  lua_setfield(L, -2, "__pairs");
  lua_pop(L, 1);
  lua_remove(L, parts);
}
