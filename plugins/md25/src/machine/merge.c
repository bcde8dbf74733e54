#include "machine/merge.h"

#include "machine/keys.h"
#include "machine/progress.h"
#include "machine/read.h"
#include "sandbox/stdlib.h"

#include <string.h>

// On the stack throughout. DRAFTS has each machine's draft by its name, and is a list of them too.
enum { FUNCTIONS = 1, DECLARED, UPDATES, DRAFTS, RULES };

static const char *const machine_keys[] = {"name", "part", "states", "transitions"};

// Pops a value onto the end of a list.
static void append(lua_State *L, int list) {
  lua_rawseti(L, list, (lua_Integer)lua_rawlen(L, list) + 1);
}

// Pushes the draft of that name. A new one takes the next place in the tick.
static void push_draft(lua_State *L, const char *name, uint32_t origin) {
  if (lua_getfield(L, DRAFTS, name) != LUA_TNIL) return;
  lua_pop(L, 1);
  machine *m = mdi_keep_array(L, &context_of(L)->memory, 1, sizeof *m);
  *m = (machine){.name = name, .origin = origin};
  lua_newtable(L);
  for (int i = DRAFT_STATES; i <= DRAFT_TRANSITIONS; i++) {
    lua_newtable(L);
    lua_rawseti(L, -2, i);
  }
  lua_pushlightuserdata(L, m);
  lua_rawseti(L, -2, DRAFT_MACHINE);
  lua_pushlightuserdata(L, m);
  append(L, UPDATES);
  lua_pushvalue(L, -1);
  lua_setfield(L, DRAFTS, name);
  lua_pushvalue(L, -1);
  append(L, DRAFTS);
}

// Raises an error if the name is in the table at `names` already, and otherwise puts it there.
static void check_unique(lua_State *L, int names, const char *what, const char *name) {
  if (!name) mdi_raise(L, "a %s needs a name, as in { name = \"idle\", ... }", what);
  if (lua_getfield(L, names, name) != LUA_TNIL)
    mdi_raise(L, "there is a %s \"%s\" in this list already; rename one", what, name);
  lua_pushboolean(L, true);
  lua_setfield(L, names, name);
  lua_pop(L, 1);
}

// This and the next two have the machine's table on top of the stack.
static void merge_states(lua_State *L, int draft) {
  int top = lua_gettop(L), given = top + 1, states = top + 2, numbers = top + 3, names = top + 4;
  int count = mdi_push_list_key(L, "states");
  lua_rawgeti(L, draft, DRAFT_STATES);
  lua_rawgeti(L, draft, DRAFT_NUMBERS);
  lua_newtable(L);
  for (int i = 1; i <= count; i++, lua_settop(L, names)) {
    lua_rawgeti(L, given, i);
    const char *name = mdi_name_of_state(L);
    check_unique(L, names, "state", name);
    bool is_new = lua_getfield(L, numbers, name) == LUA_TNIL;
    lua_Integer number = is_new ? (lua_Integer)lua_rawlen(L, states) : lua_tointeger(L, -1);
    lua_pushinteger(L, number);
    lua_setfield(L, numbers, name);
    lua_pop(L, 1);
    lua_rawseti(L, states, number + 1);
  }
  lua_settop(L, top);
}

// The new ones go first.
static void merge_transitions(lua_State *L, int draft) {
  int top = lua_gettop(L), given = top + 1, older = top + 2, merged = top + 3;
  int count = mdi_push_list_key(L, "transitions");
  lua_rawgeti(L, draft, DRAFT_TRANSITIONS);
  lua_newtable(L);
  for (int i = 1; i <= count; i++) {
    if (lua_rawgeti(L, given, i) != LUA_TTABLE)
      mdi_raise(L, "a transition must be a table, not %s", luaL_typename(L, -1));
    append(L, merged);
  }
  for (int i = 1; lua_rawgeti(L, older, i) != LUA_TNIL; i++) append(L, merged);
  lua_settop(L, merged);
  lua_rawseti(L, draft, DRAFT_TRANSITIONS);
  lua_settop(L, top);
}

static void merge_part(lua_State *L, int draft) {
  const md25_character *character = context_of(L)->character;
  suggestion nearest = {.wanted = mdi_text_key(L, "part")};
  if (!nearest.wanted) return;
  int index = mdi_find_part(character, nearest.wanted);
  if (index < 0) {
    for (int i = 0; i < character->part_count; i++)
      mdi_suggest(&nearest, character->parts[i].info.name);
    mdi_raise_unknown(L, "part", &nearest);
  }
  machine_of_draft(L, draft)->part = &character->parts[index];
}

static void refuse_own_state_key(lua_State *L, const char *name) {
  int top = lua_gettop(L);
  if (lua_getfield(L, RULES, "state") == LUA_TTABLE && lua_getfield(L, -1, name) != LUA_TNIL)
    mdi_raise(L, "the machine keeps state.%s itself; remove that key, or rename one", name);
  lua_settop(L, top);
}

// Merges the machines of the set of RULES, which is on top of the stack.
static void merge_machines(lua_State *L) {
  enum { GIVEN = RULES + 1, NAMES, MACHINE, DRAFT };
  mdi_blame(L, mdi_origin_of_table(L, RULES));
  if (lua_getfield(L, RULES, "machines") == LUA_TTABLE && lua_getfield(L, -1, "name") != LUA_TNIL)
    mdi_raise(L, "machines is a list, even of one: machines = { { name = ... } }");
  lua_settop(L, RULES);
  int count = mdi_push_list_key(L, "machines");
  lua_newtable(L);
  for (int i = 1; i <= count; i++, lua_settop(L, NAMES)) {
    lua_rawgeti(L, GIVEN, i);
    uint32_t origin = mdi_check_table(L, "machine", machine_keys, COUNT_OF(machine_keys));
    const char *name = mdi_text_key(L, "name");
    check_unique(L, NAMES, "machine", name);
    if (strchr(name, '.'))
      mdi_raise(L, "a host could not read %s.state; take the dot out of the name", name);
    refuse_own_state_key(L, name);
    push_draft(L, name, origin);
    lua_pushvalue(L, MACHINE);
    merge_part(L, DRAFT);
    merge_transitions(L, DRAFT);
    merge_states(L, DRAFT);
  }
}

static int declare_machines(lua_State *L) {
  rules_context *context = context_of(L);
  lua_newtable(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.updates);
  lua_newtable(L);
  lua_newtable(L);
  for (int i = 1; lua_rawgeti(L, DECLARED, i) != LUA_TNIL; i++, lua_settop(L, DRAFTS)) {
    if (lua_istable(L, RULES)) {
      merge_machines(L);
    } else {
      lua_pushvalue(L, -1);
      append(L, FUNCTIONS);
      append(L, UPDATES);
    }
  }
  for (int i = 1; lua_rawgeti(L, DRAFTS, i) != LUA_TNIL; i++, lua_settop(L, DRAFTS))
    mdi_declare_progress(L, mdi_read_machine(L, FUNCTIONS));
  lua_settop(L, UPDATES);
  lua_rawseti(L, LUA_REGISTRYINDEX, context->refs.updates);
  lua_settop(L, FUNCTIONS);
  return 1;
}

void mdi_declare_machines(lua_State *L) {
  place subject = sandbox_of(L)->subject;
  lua_pushcfunction(L, declare_machines);
  lua_call(L, 0, 1);
  sandbox_of(L)->subject = subject;
}
