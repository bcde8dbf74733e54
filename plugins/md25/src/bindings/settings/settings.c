#include "bindings/settings/settings.h"

#include "sandbox/frozen_table.h"
#include "sandbox/proxies.h"
#include "sandbox/stdlib.h"

#include <math.h>

enum { MAX_SETTING_DEPTH = 16 };

static void check_value(lua_State *L, int index, const char *name, int depth) {
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER && isnan(lua_tonumber(L, index)))
    mdi_raise(L, "settings.%s holds a NaN; look for a division by zero", name);
  if (type == LUA_TBOOLEAN || type == LUA_TNUMBER || type == LUA_TSTRING) return;
  if (type == LUA_TFUNCTION) return;
  if (!mdi_thaw(L, index) || lua_getmetatable(L, index)) {
    mdi_raise(L,
              "settings.%s must be a number, a string, a boolean, a function, or a table of those "
              "with no metatable",
              name);
  }
  if (depth == MAX_SETTING_DEPTH) {
    mdi_raise(L, "settings.%s contains itself, or nests over %d deep; flatten it", name,
              MAX_SETTING_DEPTH);
  }
  grow_lua_stack(L);
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
    mdi_charge(L, 4); // a table may be in many places, and so be visited many times
    int top = lua_gettop(L);
    if (!lua_isstring(L, top - 1) && !lua_isboolean(L, top - 1))
      mdi_raise(L, "settings.%s has a %s as a key; use a name", name, luaL_typename(L, top - 1));
    check_value(L, top, name, depth + 1);
  }
}

void mdi_check_setting(lua_State *L, const char *name) {
  check_value(L, lua_gettop(L), name, 0);
}

static bool is_list(lua_State *L, int table) {
  bool has_first_item = lua_rawgeti(L, table, 1) != LUA_TNIL;
  lua_pop(L, 1);
  return has_first_item;
}

static bool has_no_keys(lua_State *L, int table) {
  lua_pushnil(L);
  if (!lua_next(L, table)) return true;
  lua_pop(L, 2);
  return false;
}

// Whether a table takes the place of an older value. Otherwise it changes only the keys that it
// has.
static bool replaces(lua_State *L, int table, int older) {
  return !lua_istable(L, older) || is_list(L, table) ||
         (is_list(L, older) && has_no_keys(L, table));
}

// Merges a copy of the value on top into the table at `into`, under the key below it, and pops
// both.
static void merge(lua_State *L, int into) {
  int value = lua_gettop(L), key = value - 1, merged = value + 1;
  grow_lua_stack(L);
  if (mdi_thaw(L, value)) {
    lua_pushvalue(L, key);
    lua_rawget(L, into);
    if (replaces(L, value, merged)) {
      lua_pop(L, 1);
      lua_newtable(L);
    }
    for (lua_pushnil(L); lua_next(L, value);) {
      lua_pushvalue(L, -2);
      lua_insert(L, -2);
      merge(L, merged);
    }
    lua_replace(L, value);
  }
  lua_rawset(L, into);
}

void mdi_declare_setting(lua_State *L, const char *name, int source_index) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.setting_sources);
  lua_pushinteger(L, source_index);
  lua_setfield(L, -2, name);
  lua_pop(L, 1);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.settings);
  lua_pushstring(L, name);
  lua_pushvalue(L, -3);
  merge(L, lua_gettop(L) - 2);
}

// Freezes each table inside the one on top of the stack, at any depth, and adds each function
// to the list at `functions`.
static void freeze_contents(lua_State *L, int functions) {
  int table = lua_gettop(L);
  grow_lua_stack(L);
  for (lua_pushnil(L); lua_next(L, table); lua_settop(L, table + 1)) {
    if (lua_isfunction(L, -1)) {
      lua_pushvalue(L, -1);
      lua_rawseti(L, functions, (lua_Integer)lua_rawlen(L, functions) + 1);
    }
    if (!lua_istable(L, -1)) continue;
    freeze_contents(L, functions);
    mdi_freeze(L);
    lua_pushvalue(L, -2);
    lua_insert(L, -2);
    lua_rawset(L, table);
  }
}

void mdi_seal_settings(lua_State *L) {
  int settings = context_of(L)->refs.settings;
  lua_newtable(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, settings);
  freeze_contents(L, lua_gettop(L) - 1);
  mdi_name_unknown_keys(L, "setting");
  mdi_freeze(L);
  lua_rawseti(L, LUA_REGISTRYINDEX, settings);
  context_of(L)->refs.setting_functions = luaL_ref(L, LUA_REGISTRYINDEX);
}
