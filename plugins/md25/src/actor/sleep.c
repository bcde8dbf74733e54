#include "actor/sleep.h"

#include "base/hash.h"
#include "bindings/bindings.h"

#include <string.h>

enum { TICKS_BETWEEN_NOTES = 31 };

bool mdi_begin_noting(rest *r) {
  bool busy = (r->stirred || r->restless) && r->busy_ticks > 0;
  if (r->stirred) r->state_hash = 0;
  r->stirred = false;
  r->busy_ticks = busy ? r->busy_ticks - 1 : TICKS_BETWEEN_NOTES;
  if (!busy) r->reads = 0;
  return !busy;
}

// A table counts by its address too, since two keys that come to share one have changed.
static uint64_t hash_value(lua_State *L, int index, int depth) {
  int type = lua_type(L, index);
  uint64_t bits = (uint64_t)lua_toboolean(L, index);
  if (lua_isinteger(L, index)) {
    bits = scramble((uint64_t)lua_tointeger(L, index));
  } else if (type == LUA_TNUMBER) {
    memcpy(&bits, &(double){lua_tonumber(L, index)}, sizeof bits);
  } else if (type == LUA_TSTRING) {
    bits = mdi_hash_file((md25_file){lua_tostring(L, index), lua_rawlen(L, index)});
  } else if (type != LUA_TBOOLEAN) {
    bits = (uintptr_t)lua_topointer(L, index);
  }
  // A function's upvalues may be changing, and so may an event that has been kept.
  if (type == LUA_TFUNCTION || type == LUA_TUSERDATA) sandbox_of(L)->had_effect = true;
  if (type != LUA_TTABLE) return scramble(bits + (uint64_t)type * GOLDEN_GAMMA);

  // Writes inside a table are not checked, so it may hold anything, itself included. One that is
  // too deep or too large to look through keeps the actor awake.
  sandbox *box = sandbox_of(L);
  box->had_effect |= depth > MAX_STATE_DEPTH || !lua_checkstack(L, 4);
  for (lua_pushnil(L); !box->had_effect && lua_next(L, index); lua_pop(L, 1)) {
    int top = lua_gettop(L);
    bits += scramble(hash_value(L, top - 1, depth + 1) + 3 * hash_value(L, top, depth + 1));
    box->had_effect |= (box->work_left -= 100 + (int64_t)lua_rawlen(L, top)) < 0;
    lua_settop(L, top);
  }
  return scramble(bits);
}

uint64_t mdi_hash_state(lua_State *L) {
  int top = lua_gettop(L);
  uint64_t hash = hash_value(L, top, 0);
  lua_settop(L, top - 1);
  return hash | 1;
}
