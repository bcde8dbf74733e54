#include "bindings/arguments.h"

#include <math.h>

bool mdi_to_value(lua_State *L, int index, md25_value *value) {
  int type = lua_type(L, index);
  if (type == LUA_TNUMBER) *value = (md25_value){MD25_NUMBER, lua_tonumber(L, index), NULL};
  if (type == LUA_TBOOLEAN) *value = (md25_value){MD25_FLAG, lua_toboolean(L, index), NULL};
  if (type == LUA_TSTRING) *value = (md25_value){MD25_TEXT, 0, lua_tostring(L, index)};
  return type == LUA_TNUMBER || type == LUA_TBOOLEAN || type == LUA_TSTRING;
}

void mdi_refuse_number(lua_State *L, int index, const char *what) {
  if (lua_type(L, index) != LUA_TNUMBER) {
    mdi_raise(L, "%s must be a number, not %s", what, luaL_typename(L, index));
  }
  double value = lua_tonumber(L, index);
  mdi_raise(L, "%s is %s; look for a division by zero", what,
            isnan(value)   ? "NaN"
            : isinf(value) ? "infinite"
                           : "too large");
}

void mdi_refuse_follower(lua_State *L, const part *p) {
  const md25_character *character = context_of(L)->character;
  const char *leader = character->parts[character->tracks[p->track].leader].info.name;
  mdi_raise(L, "%s follows %s, and has its scenes and aim; set them on rig.%s", p->info.name,
            leader, leader);
}
