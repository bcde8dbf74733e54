// Finds which actors hold the memory that they all share.
#include "bindings/bindings.h"

enum { TABLE_BYTES = 56, ENTRY_BYTES = 24 };

typedef struct roll {
  actor *(*next)(void *context);
  void *context;
} roll;

// Places on the stack. A table counts once, for the first actor that leads to it.
enum { SEEN = 2, WAITING, TABLE };

// Adds the value on top, and pops it.
static void add_value(lua_State *L, actor *a) {
  if (lua_type(L, -1) == LUA_TSTRING) a->state_bytes += lua_rawlen(L, -1);
  lua_pushvalue(L, -1);
  if (lua_istable(L, -1) && lua_rawget(L, SEEN) == LUA_TNIL) {
    a->state_bytes += TABLE_BYTES;
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, SEEN);
    lua_pushvalue(L, -2);
    lua_rawseti(L, WAITING, (lua_Integer)lua_rawlen(L, WAITING) + 1);
  }
  lua_pop(L, 2);
}

static void weigh_state(lua_State *L, actor *a) {
  lua_rawgeti(L, LUA_REGISTRYINDEX, a->state);
  add_value(L, a);
  for (lua_Integer last; (last = (lua_Integer)lua_rawlen(L, WAITING)) > 0; lua_settop(L, WAITING)) {
    lua_rawgeti(L, WAITING, last);
    lua_pushnil(L);
    lua_rawseti(L, WAITING, last);
    for (lua_pushnil(L); lua_next(L, TABLE); a->state_bytes += ENTRY_BYTES) {
      add_value(L, a);
      lua_pushvalue(L, -1);
      add_value(L, a);
    }
  }
}

static int weigh_all(lua_State *L) {
  const roll *actors = lua_touserdata(L, 1);
  lua_newtable(L);
  lua_newtable(L);
  for (actor *a; (a = actors->next(actors->context));) {
    a->state_bytes = 0;
    if (a->state != LUA_NOREF) weigh_state(L, a);
  }
  return 0;
}

// If memory runs out, it is in a state that has already weighed a great deal.
void mdi_weigh_states(script *s, actor *(*next)(void *context), void *context) {
  lua_State *L = s->box.lua;
  lua_pushcfunction(L, weigh_all);
  lua_pushlightuserdata(L, &(roll){next, context});
  if (lua_pcall(L, 1, 0, 0) != LUA_OK) lua_pop(L, 1);
}

bool mdi_is_short_of_memory(script *s) {
  lua_gc(s->box.lua, LUA_GCCOLLECT);
  return has_little_room(&s->box);
}

void mdi_halt(script *s, actor *a) {
  a->halted = true;
  mdi_drop_state(s, a);
}
