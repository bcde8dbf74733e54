#include "sandbox/unknown_names.h"

#include "sandbox/limits.h"

const char *mdi_push_text(lua_State *L, int index) {
  index = lua_absindex(L, index);
  int type = lua_type(L, index);
  bool has_address = type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA;
  if (has_address && luaL_getmetafield(L, index, "__tostring") == LUA_TNIL) {
    return lua_pushstring(L, lua_typename(L, type));
  }
  if (has_address) lua_pop(L, 1);
  return luaL_tolstring(L, index, NULL);
}

void mdi_raise_unknown(lua_State *L, const char *kind, const suggestion *nearest) {
  if (!nearest->best) mdi_raise(L, "unknown %s \"%s\"; none is declared", kind, nearest->wanted);
  mdi_raise(L, "unknown %s \"%s\"; %s", kind, nearest->wanted, mdi_advise(nearest).text);
}

void mdi_raise_unknown_key(lua_State *L, const char *kind, int key, int valid) {
  valid = lua_absindex(L, valid);
  suggestion nearest = {.wanted = mdi_push_text(L, key)};
  for (lua_pushnil(L); lua_next(L, valid); lua_pop(L, 1)) {
    mdi_charge(L, 100);
    if (lua_type(L, -2) == LUA_TSTRING) mdi_suggest(&nearest, lua_tostring(L, -2));
  }
  mdi_raise_unknown(L, kind, &nearest);
}

int mdi_check_key(lua_State *L, int index, const char *kind, const char *const *names, int count) {
  const char *key = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : NULL;
  for (int i = 0; key && i < count; i++) {
    if (strcmp(key, names[i]) == 0) return i;
  }
  suggestion nearest = {.wanted = mdi_push_text(L, index)};
  for (int i = 0; i < count; i++) mdi_suggest(&nearest, names[i]);
  mdi_raise_unknown(L, kind, &nearest);
}
