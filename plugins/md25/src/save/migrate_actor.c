// Carries an actor over to rules that have been loaded again, in another Lua state.
#include "bindings/bindings.h"
#include "save/migrate_anim_state.h"

#include <string.h>

typedef struct move {
  const script *from;
  const actor *original;
} move;

// ---- State -------------------------------------------------------------------------------------

// Pushes on L a copy of what is on top of `old`; nil if it is not plain data. Only L can raise an
// error, since nothing here makes `old` allocate but its stack, which is checked.
static void push_from(lua_State *L, lua_State *old, int depth) {
  mdi_charge(L, STATE_ITEM_COST);
  luaL_checkstack(L, LUA_MINSTACK, "state nests too deep");
  if (!lua_checkstack(old, LUA_MINSTACK)) mdi_raise(L, "out of memory");
  int type = lua_type(old, -1);
  if (type == LUA_TSTRING) {
    lua_pushlstring(L, lua_tostring(old, -1), lua_rawlen(old, -1));
  } else if (lua_isinteger(old, -1)) {
    lua_pushinteger(L, lua_tointeger(old, -1));
  } else if (type == LUA_TNUMBER) {
    lua_pushnumber(L, lua_tonumber(old, -1));
  } else if (type == LUA_TBOOLEAN) {
    lua_pushboolean(L, lua_toboolean(old, -1));
  } else if (type == LUA_TTABLE && depth <= MAX_STATE_DEPTH) {
    lua_newtable(L);
    for (lua_pushnil(old); lua_next(old, -2);) {
      push_from(L, old, depth + 1);
      lua_pop(old, 1);
      push_from(L, old, depth + 1);
      lua_insert(L, -2);
      if (lua_isnil(L, -2)) {
        lua_pop(L, 2);
      } else {
        lua_rawset(L, -3);
      }
    }
  } else {
    lua_pushnil(L);
  }
}

static void push_reference_from(lua_State *L, lua_State *old, int reference) {
  lua_rawgeti(old, LUA_REGISTRYINDEX, reference);
  push_from(L, old, 0);
  lua_settop(old, 0);
}

static int push_entry(lua_State *L, int table, int key) {
  lua_pushvalue(L, key);
  return lua_rawget(L, table);
}

// Of three tables on top: the values so far, their old defaults and their new ones. A key that is
// new, or whose default has changed type, gets its default. Pops the last two.
static void take_new_defaults(lua_State *L) {
  int values = lua_gettop(L) - 2, key = values + 3;
  luaL_checkstack(L, LUA_MINSTACK, "state nests too deep");
  for (lua_pushnil(L); lua_next(L, values + 2); lua_settop(L, key)) {
    int type = lua_type(L, key + 1);
    bool holds_table = push_entry(L, values, key) == LUA_TTABLE;
    if (push_entry(L, values + 1, key) != type) {
      lua_pushvalue(L, key);
      lua_pushvalue(L, key + 1);
      lua_rawset(L, values);
    } else if (type == LUA_TTABLE && holds_table) {
      lua_pushvalue(L, key + 1);
      take_new_defaults(L);
    }
  }
  lua_settop(L, values);
}

static void drop_undeclared(lua_State *L, int values, int defaults) {
  for (lua_pushnil(L); lua_next(L, values); lua_pop(L, 2)) {
    if (push_entry(L, defaults, lua_gettop(L) - 1) != LUA_TNIL) continue;
    lua_pushvalue(L, -3);
    lua_pushnil(L);
    lua_rawset(L, values);
  }
}

void mdi_carry_state(lua_State *L) {
  int values = lua_gettop(L) - 1;
  lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->state_defaults);
  drop_undeclared(L, values, values + 2);
  mdi_push_copy(L, -1);
  lua_remove(L, -2);
  take_new_defaults(L);
  mdi_keep_state(L);
}

// ---- Inputs ------------------------------------------------------------------------------------

static md25_value_type kind_of(const md25_input_info *info) {
  return info->type == MD25_FLAG ? MD25_NUMBER : info->type;
}

void mdi_carry_input(lua_State *L, const md25_input_info *was, input_value value) {
  const script *s = script_of(L);
  int index = find_input(s, was->name);
  if (index == s->input_count || kind_of(&s->inputs[index]) != kind_of(was)) return;
  input_value *to = &s->current->inputs[index];
  if (was->type != MD25_TEXT) {
    if (value.count > 0) *to = value;
  } else if (value.text) {
    mdi_free(s->box.host, to->text);
    to->text = mdi_allocate(s->box.host, strlen(value.text) + 1);
    if (!to->text) mdi_raise(L, "out of memory");
    memcpy(to->text, value.text, strlen(value.text));
  }
}

static int carry_inputs_and_state(lua_State *L) {
  const move *m = lua_touserdata(L, 1);
  for (int i = 0; i < m->from->input_count; i++)
    mdi_carry_input(L, &m->from->inputs[i], m->original->inputs[i]);
  if (m->original->state == LUA_NOREF) return 0;
  push_reference_from(L, m->from->box.lua, m->original->state);
  push_reference_from(L, m->from->box.lua, m->from->state_defaults);
  mdi_carry_state(L);
  return 0;
}

actor *mdi_actor_carry(script *s, const script *from, const actor *original) {
  actor *a = mdi_actor_new(s, 0);
  if (!a) {
    mdi_report(s->box.host, MD25_ERROR, s->box.subject, "out of memory");
    return NULL;
  }
  mdi_migrate_anim_state(&a->anim, &original->anim);
  a->random = original->random;
  a->last_tick = original->last_tick;
  a->started = original->started;
  a->inspected = original->inspected;
  a->reloaded = true;
  s->current = a;
  bool carried =
      mdi_sandbox_call(&s->box, carry_inputs_and_state, &(move){from, original}, LOAD_BUDGET);
  lua_settop(from->box.lua, 0);
  if (carried) return a;
  mdi_actor_delete(s, a);
  return NULL;
}
