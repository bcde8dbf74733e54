#include "save/migrate_actor.h"

#include "actor/memory_limit.h"
#include "bindings/state.h"
#include "save/migrate_anim_state.h"

typedef struct migration {
  actor *copy;
  const actor *original;
} migration;

// ---- State -------------------------------------------------------------------------------------

// On the new stack: each table's copy, by the old one's address, so that a table that is in the
// state twice stays one table.
enum { COPIES = 2 };

// Pushes on L a copy of what is on top of `old`; nil if it is not plain data. Only L can raise an
// error, since nothing here makes `old` allocate but its stack, which is checked.
static void push_from(lua_State *L, lua_State *old, int depth) {
  grow_lua_stack(L);
  if (!lua_checkstack(old, LUA_MINSTACK)) mdi_raise(L, "out of memory");
  int type = lua_type(old, -1);
  if (type == LUA_TSTRING) {
    lua_pushlstring(L, lua_tostring(old, -1), (size_t)lua_rawlen(old, -1));
  } else if (lua_isinteger(old, -1)) {
    lua_pushinteger(L, lua_tointeger(old, -1));
  } else if (type == LUA_TNUMBER) {
    lua_pushnumber(L, lua_tonumber(old, -1));
  } else if (type == LUA_TBOOLEAN) {
    lua_pushboolean(L, lua_toboolean(old, -1));
  } else if (type == LUA_TTABLE && depth <= MAX_STATE_DEPTH) {
    if (lua_rawgetp(L, COPIES, lua_topointer(old, -1)) != LUA_TNIL) return;
    lua_pop(L, 1);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, COPIES, lua_topointer(old, -1));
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

static int push_entry(lua_State *L, int table, int key) {
  lua_pushvalue(L, key);
  return lua_rawget(L, table);
}

// Of three tables on top: the values so far, their old defaults and their new ones. A key that is
// new, or whose default has changed type, gets its default. Pops the last two.
static void take_new_defaults(lua_State *L) {
  int values = lua_gettop(L) - 2, key = values + 3;
  grow_lua_stack(L);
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

void mdi_migrate_state(actor *a) {
  lua_State *L = a->program->context.box.lua;
  int values = lua_gettop(L) - 1;
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.state_defaults);
  drop_undeclared(L, values, values + 2);
  mdi_push_copy(L, -1);
  lua_remove(L, -2);
  take_new_defaults(L);
  mdi_set_state(a);
}

// ---- Inputs ------------------------------------------------------------------------------------

void mdi_migrate_input(actor *a, const md25_input_info *was, input_value value,
                       const double *replaced, int fresh) {
  const rules_context *context = &a->program->context;
  int index = find_input(context, was->name);
  if (index == context->input_count || stored_type(&context->inputs[index]) != stored_type(was))
    return;
  input_value *to = &a->inputs[index];
  if (was->type != MD25_TEXT) {
    if (value.count > 0) *to = value;
    for (int i = 0; i < fresh; i++) {
      happening kept = {.replaced = replaced[i], .input = index};
      if (!mdi_add_happening(&a->happenings, context->box.host, kept))
        mdi_raise(context->box.lua, "out of memory");
    }
  } else if (value.text) {
    mdi_free(context->box.host, to->text);
    to->text = mdi_copy_text(context->box.host, value.text);
    if (!to->text) mdi_raise(context->box.lua, "out of memory");
  }
}

static int migrate_inputs_and_state(lua_State *L) {
  const migration *m = lua_touserdata(L, 1);
  const rules_context *old = &m->original->program->context;
  if (!mdi_migrate_ended(m->copy, m->original)) mdi_raise(L, "out of memory");
  happening_list happenings = m->original->happenings;
  for (int i = 0; i < old->input_count; i++) {
    input_value value = m->original->inputs[i];
    double times[1 + MAX_HAPPENINGS];
    int fresh = mdi_times_of_event(&happenings, i, value.number, times);
    mdi_migrate_input(m->copy, &old->inputs[i], value, times, fresh);
  }
  if (!m->original->state) return 0;
  lua_newtable(L); // COPIES
  mdi_push_state(m->original);
  push_from(L, old->box.lua, 0);
  lua_rawgeti(old->box.lua, LUA_REGISTRYINDEX, old->refs.state_defaults);
  push_from(L, old->box.lua, 0);
  mdi_migrate_state(m->copy);
  return 0;
}

actor *mdi_migrate_actor(program *rules, const actor *original) {
  actor *a = mdi_actor_new(rules, 0);
  if (!a) return NULL;
  if (original->control_room && !mdi_make_room_for_controls(a)) {
    mdi_report(rules->context.box.host, MD25_ERROR, rules->context.box.subject, "out of memory");
    mdi_actor_delete(a);
    return NULL;
  }
  mdi_migrate_anim_state(&a->anim, &original->anim);
  mdi_migrate_anim_state(&a->previous_anim, &original->previous_anim);
  a->previous_tick = original->previous_tick;
  a->random = original->random;
  a->last_tick = original->last_tick;
  a->anim.clock_offset = original->anim.clock_offset;
  a->started = original->started;
  a->inspected = original->inspected;
  a->reloaded = true;
  bool migrated = mdi_call_on_state(rules, migrate_inputs_and_state, &(migration){a, original});
  lua_settop(original->program->context.box.lua, 0);
  if (migrated) return a;
  mdi_actor_delete(a);
  return NULL;
}
