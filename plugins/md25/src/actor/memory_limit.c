#include "actor/memory_limit.h"

enum { TABLE_BYTES = 56, ENTRY_BYTES = 24 }; // about what Lua takes for each

// Places on the stack. A table counts once, for the first actor that leads to it.
enum { SEEN = 2, WAITING, TABLE };

// Adds the value on top to the actor's size, and pops it. A new table joins those that are WAITING.
static void add_value(lua_State *L, actor *a) {
  if (lua_type(L, -1) == LUA_TSTRING) a->state_bytes += (size_t)lua_rawlen(L, -1);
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

static void measure_state(lua_State *L, actor *a) {
  mdi_push_state(a);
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

static int measure_states(lua_State *L) {
  const program *rules = lua_touserdata(L, 1);
  lua_newtable(L);
  lua_newtable(L);
  for (actor *a = rules->actors; a; a = a->next) {
    a->state_bytes = 0;
    if (a->state) measure_state(L, a);
  }
  return 0;
}

// Halts each actor whose state is at least half the largest. Returns false if none was running.
static bool halt_the_largest(program *rules) {
  size_t largest = 0;
  bool any_running = false;
  for (const actor *a = rules->actors; a; a = a->next) {
    any_running |= !a->halted;
    if (!a->halted && a->state_bytes > largest) largest = a->state_bytes;
  }
  for (actor *a = rules->actors; a; a = a->next) {
    if (!a->halted && a->state_bytes >= largest / 2) mdi_actor_halt(a);
  }
  return any_running;
}

bool mdi_is_short_of_memory(program *rules) {
  lua_gc(rules->context.box.lua, LUA_GCCOLLECT);
  return has_little_room(&rules->context.box);
}

void mdi_halt_largest_actors(program *rules) {
  lua_State *L = rules->context.box.lua;
  lua_pushcfunction(L, measure_states);
  lua_pushlightuserdata(L, rules);
  // If measuring runs out of memory, it does so in a state that has already measured as large.
  if (lua_pcall(L, 1, 0, 0) != LUA_OK) lua_pop(L, 1);
  while (halt_the_largest(rules) && mdi_is_short_of_memory(rules)) continue;
}

bool mdi_call_on_state(program *rules, lua_CFunction function, void *job) {
  sandbox *box = &rules->context.box;
  size_t allowed = box->bytes_allowed;
  box->bytes_allowed = 3 * allowed;
  bool succeeded = mdi_sandbox_call(box, function, job, INT64_MAX / 2);
  box->bytes_allowed = allowed;
  if (box->bytes_used > allowed) lua_gc(box->lua, LUA_GCCOLLECT);
  return succeeded;
}
