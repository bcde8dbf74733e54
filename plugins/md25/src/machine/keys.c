#include "machine/keys.h"

#include "bindings/arguments.h"
#include "sandbox/stdlib.h"

uint32_t mdi_check_table(lua_State *L, const char *what, const char *const *keys, int key_count) {
  if (!mdi_thaw(L, -1)) mdi_raise(L, "a %s must be a table, not %s", what, luaL_typename(L, -1));
  int table = lua_gettop(L);
  uint32_t origin = mdi_origin_of_table(L, table);
  mdi_blame(L, origin);
  mdi_charge(L, 100);
  const char *kind = lua_pushfstring(L, "key of a %s", what);
  for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
    if (lua_type(L, -2) == LUA_TNUMBER)
      mdi_raise(L, "a %s takes keys with values, as in { %s = ... }", what, keys[0]);
    mdi_check_key(L, -2, kind, keys, key_count);
  }
  lua_settop(L, table);
  return origin;
}

bool mdi_push_key(lua_State *L, const char *key, int type) {
  int found = lua_getfield(L, -1, key);
  if (found == type) return true;
  if (found != LUA_TNIL)
    mdi_raise(L, "%s must be a %s, not %s", key, lua_typename(L, type), lua_typename(L, found));
  lua_pop(L, 1);
  return false;
}

// A nil in a list would hide what follows it, and so would a name for an item.
static int check_list(lua_State *L, const char *key) {
  int length = 0, entries = 0;
  while (lua_rawgeti(L, -1, length + 1) != LUA_TNIL) lua_pop(L, 1), length++;
  for (; lua_next(L, -2); lua_pop(L, 1)) entries++;
  mdi_charge(L, 10.0 * entries);
  if (entries != length)
    mdi_raise(L, "%s must be a list, with no nil in it and no keys: %s = { A, B }", key, key);
  return length;
}

int mdi_push_list_key(lua_State *L, const char *key) {
  int type = lua_getfield(L, -1, key);
  if (type == LUA_TNIL) return -1;
  if (mdi_thaw(L, -1)) return check_list(L, key);
  lua_createtable(L, 1, 0);
  lua_insert(L, -2);
  lua_rawseti(L, -2, 1);
  return 1;
}

const char *mdi_text_key(lua_State *L, const char *key) {
  if (!mdi_push_key(L, key, LUA_TSTRING)) return NULL;
  const char *text = lua_tostring(L, -1);
  if (!text[0] || strlen(text) != lua_rawlen(L, -1))
    mdi_raise(L, "%s is empty or holds a zero byte; give a name", key);
  luaL_ref(L, LUA_REGISTRYINDEX);
  return text;
}

bool mdi_flag_key(lua_State *L, const char *key, bool fallback) {
  if (!mdi_push_key(L, key, LUA_TBOOLEAN)) return fallback;
  bool value = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return value;
}

double mdi_number_key(lua_State *L, const char *key, double fallback) {
  double value = lua_getfield(L, -1, key) == LUA_TNIL ? fallback : mdi_check_number(L, -1, key);
  lua_pop(L, 1);
  return value;
}
