#include "machine/read.h"

#include "bindings/arguments.h"
#include "bindings/rig/play.h"
#include "machine/keys.h"
#include "machine/scenes.h"
#include "mixer/cues.h"
#include "sandbox/stdlib.h"

static const char *const state_keys[] = {"name",  "scene",   "random", "rate",  "fade",  "loop",
                                         "after", "timeout", "cue",    "enter", "update"};
static const char *const transition_keys[] = {"to", "from", "on", "when", "unless", "at"};

typedef struct reader {
  lua_State *lua;
  machine *into;
  int numbers, functions; // tables on the stack
} reader;

static void *keep(lua_State *L, int count, size_t item_size) {
  return mdi_keep_array(L, &context_of(L)->memory, count > 0 ? count : 1, item_size);
}

// Pops the name of a state, which was given for `key`, and returns its number.
static int pop_state(const reader *r, const char *key) {
  lua_State *L = r->lua;
  if (lua_type(L, -1) != LUA_TSTRING)
    mdi_raise(L, "%s takes the name of a state, not %s", key, luaL_typename(L, -1));
  lua_pushvalue(L, -1);
  if (lua_rawget(L, r->numbers) == LUA_TNIL) mdi_raise_unknown_key(L, "state", -2, r->numbers);
  int number = (int)lua_tointeger(L, -1);
  lua_pop(L, 2);
  return number;
}

// Pops a function, and returns a reference to it.
static int pop_function(const reader *r) {
  lua_pushvalue(r->lua, -1);
  lua_rawseti(r->lua, r->functions, (lua_Integer)lua_rawlen(r->lua, r->functions) + 1);
  return luaL_ref(r->lua, LUA_REGISTRYINDEX);
}

static double seconds_key(lua_State *L, const char *key, double fallback) {
  if (mdi_number_key(L, key, 0) < 0) mdi_raise(L, "%s cannot be negative; give seconds", key);
  return mdi_number_key(L, key, fallback);
}

// ---- States ------------------------------------------------------------------------------------

const char *mdi_name_of_state(lua_State *L) {
  mdi_check_table(L, "state", state_keys, COUNT_OF(state_keys));
  return mdi_text_key(L, "name");
}

static void read_scenes(const reader *r, machine_state *s) {
  lua_State *L = r->lua;
  int count = mdi_push_list_key(L, "scene");
  s->variants = keep(L, count, sizeof *s->variants);
  while (s->variant_count < count) {
    lua_rawgeti(L, -1, s->variant_count + 1);
    mdi_check_state_scene(L, r->into);
    s->variants[s->variant_count++] = luaL_ref(L, LUA_REGISTRYINDEX);
  }
  lua_pop(L, 1);
  s->rate = mdi_number_key(L, "rate", 1);
  s->fade_length = seconds_key(L, "fade", DEFAULT_FADE);
  s->is_random = mdi_flag_key(L, "random", false);
  s->once = !mdi_flag_key(L, "loop", true);
}

// It is seconds, or a list of the least and the most.
static void read_timeout(lua_State *L, machine_state *s) {
  int count = mdi_push_list_key(L, "timeout"), list = lua_gettop(L);
  s->timeout = -1;
  if (count >= 0) {
    lua_rawgeti(L, list, 1);
    lua_rawgeti(L, list, count);
    s->timeout = mdi_check_number(L, -2, "timeout");
    s->spread = mdi_check_number(L, -1, "timeout") - s->timeout;
    if (s->timeout < 0) mdi_raise(L, "timeout cannot be negative; give seconds");
    if (count > 2 || s->spread < 0) mdi_raise(L, "timeout takes seconds, or { least, most }");
  }
  lua_settop(L, list - 1);
}

static void read_ending(const reader *r, machine_state *s) {
  lua_State *L = r->lua;
  s->after = mdi_push_key(L, "after", LUA_TSTRING) ? pop_state(r, "after") : NO_STATE;
  read_timeout(L, s);
  if (s->timeout >= 0 && s->after == NO_STATE)
    mdi_raise(L, "a timeout needs a state to go to; add after = \"NAME\"");
  if (s->after != NO_STATE && s->timeout < 0 && s->variant_count > 0 && s->rate == 0)
    mdi_raise(L, "at rate 0 the scene never ends; add a timeout, or remove after");
}

// Of the table on top of the stack.
static machine_state read_state(const reader *r) {
  lua_State *L = r->lua;
  machine_state s = {.name = mdi_name_of_state(L), .origin = mdi_origin_of_table(L, -1)};
  if (!s.name) mdi_raise(L, "a state has lost its name");
  read_scenes(r, &s);
  read_ending(r, &s);
  s.cue = mdi_text_key(L, "cue");
  if (s.cue && strlen(s.cue) > MAX_CUE_NAME)
    mdi_raise(L, "a cue's name has at most %d bytes; shorten it", MAX_CUE_NAME);
  s.enter = mdi_push_key(L, "enter", LUA_TFUNCTION) ? pop_function(r) : NO_REF;
  s.update = mdi_push_key(L, "update", LUA_TFUNCTION) ? pop_function(r) : NO_REF;
  return s;
}

static bool ends_at_once(const machine_state *s) {
  return s->after != NO_STATE &&
         (s->timeout < 0 ? s->variant_count == 0 : s->timeout + s->spread == 0);
}

static void refuse_ring(lua_State *L, const machine *m, int first) {
  int state = first;
  for (int steps = 0; steps < m->state_count && ends_at_once(&m->states[state]); steps++) {
    mdi_charge(L, 1);
    state = m->states[state].after;
    if (state != first) continue;
    mdi_blame(L, m->states[first].origin);
    mdi_raise(L, "after leads from \"%s\" back to it in no time; give a state on the way a %s",
              m->states[first].name, "scene or a timeout");
  }
}

// ---- Transitions -------------------------------------------------------------------------------

// The input that is named on top of the stack, which is popped.
static int pop_input(lua_State *L) {
  const rules_context *context = context_of(L);
  suggestion nearest = {.wanted = lua_tostring(L, -1)};
  int input = find_input(context, nearest.wanted);
  if (input == context->input_count) {
    for (int i = 0; i < context->input_count; i++) mdi_suggest(&nearest, context->inputs[i].name);
    mdi_raise_unknown(L, "input", &nearest);
  }
  lua_pop(L, 1);
  return input;
}

static int read_event(const reader *r) {
  lua_State *L = r->lua;
  if (!mdi_push_key(L, "on", LUA_TSTRING)) return NO_INPUT;
  int input = pop_input(L), event = 0;
  const md25_input_info *info = &context_of(L)->inputs[input];
  if (info->type != MD25_EVENT)
    mdi_raise(L, "\"%s\" is no event; use when, or declare it with md25.event", info->name);
  machine *m = r->into;
  while (event < m->event_count && m->events[event].input != input) event++;
  if (event == m->event_count) m->events[m->event_count++].input = input;
  return event;
}

static condition read_condition(const reader *r, const char *key) {
  lua_State *L = r->lua;
  int type = lua_getfield(L, -1, key);
  if (type == LUA_TFUNCTION) return (condition){NO_INPUT, pop_function(r)};
  if (type == LUA_TNIL) {
    lua_pop(L, 1);
    return (condition){NO_INPUT, NO_REF};
  }
  if (type != LUA_TSTRING)
    mdi_raise(L, "%s takes an input's name or a function, not %s", key, lua_typename(L, type));
  int input = pop_input(L);
  const md25_input_info *info = &context_of(L)->inputs[input];
  if (info->type == MD25_EVENT)
    mdi_raise(L, "\"%s\" is an event, so is neither true nor false; use on", info->name);
  if (info->type == MD25_TEXT)
    mdi_raise(L, "\"%s\" is text; give %s a function that compares it", info->name, key);
  return (condition){input, NO_REF};
}

static void read_from(const reader *r, transition *t) {
  lua_State *L = r->lua;
  int count = mdi_push_list_key(L, "from");
  if (count >= 0) t->from = keep(L, count, sizeof *t->from);
  while (t->from_count < count) {
    lua_rawgeti(L, -1, t->from_count + 1);
    t->from[t->from_count++] = pop_state(r, "from");
  }
  lua_pop(L, 1);
}

static void read_at(const reader *r, transition *t) {
  lua_State *L = r->lua;
  int table = lua_gettop(L), type = lua_getfield(L, table, "at");
  t->has_at = type != LUA_TNIL;
  if (t->has_at && type != LUA_TSTRING && type != LUA_TNUMBER)
    mdi_raise(L, "at takes the name of a cue, or seconds, not %s", lua_typename(L, type));
  if (t->has_at && t->event != NO_INPUT) {
    const char *event = context_of(L)->inputs[r->into->events[t->event].input].name;
    t->wait_key = lua_pushfstring(L, "%s at %s", event, lua_tostring(L, -1));
    luaL_ref(L, LUA_REGISTRYINDEX);
  }
  lua_settop(L, table);
  if (type == LUA_TNUMBER) t->at_seconds = seconds_key(L, "at", 0);
  if (type != LUA_TSTRING) return;
  t->at_cue = mdi_text_key(L, "at");
  mdi_check_at_cue(L, r->into, t);
}

// Of the table on top of the stack.
static transition read_transition(const reader *r) {
  lua_State *L = r->lua;
  transition t = {.origin =
                      mdi_check_table(L, "transition", transition_keys, COUNT_OF(transition_keys))};
  if (!mdi_push_key(L, "to", LUA_TSTRING))
    mdi_raise(L, "a transition needs a state to go to; add to = \"NAME\"");
  t.to = pop_state(r, "to");
  read_from(r, &t);
  t.event = read_event(r);
  t.when = read_condition(r, "when");
  t.unless = read_condition(r, "unless");
  read_at(r, &t);
  return t;
}

// ---- The machine -------------------------------------------------------------------------------

// Until the state has room for its exits, this only counts them. A `from` may name a state twice.
static void add_exit(machine_state *s, int index) {
  if (s->exits && s->exit_count > 0 && s->exits[s->exit_count - 1] == index) return;
  if (s->exits) s->exits[s->exit_count] = index;
  s->exit_count++;
}

static void add_exits(lua_State *L, machine *m) {
  for (int i = 0; i < m->transition_count; i++) {
    const transition *t = &m->transitions[i];
    mdi_charge(L, (t->from ? t->from_count : m->state_count) / 2.0);
    for (int k = 0; t->from && k < t->from_count; k++) add_exit(&m->states[t->from[k]], i);
    for (int state = 0; !t->from && state < m->state_count; state++) {
      if (leaves(t, state)) add_exit(&m->states[state], i);
    }
  }
}

static void list_exits(lua_State *L, machine *m) {
  add_exits(L, m);
  for (machine_state *s = m->states; s < m->states + m->state_count; s++) {
    s->exits = keep(L, s->exit_count, sizeof *s->exits);
    s->exit_count = 0;
  }
  add_exits(L, m);
}

machine *mdi_read_machine(lua_State *L, int functions) {
  int draft = lua_gettop(L), states = draft + 1, numbers = draft + 2, transitions = draft + 3;
  machine *m = machine_of_draft(L, draft);
  for (int i = DRAFT_STATES; i <= DRAFT_TRANSITIONS; i++) lua_rawgeti(L, draft, i);
  grow_lua_stack(L);
  reader r = {L, m, numbers, functions};
  m->state_count = (int)lua_rawlen(L, states);
  m->transition_count = (int)lua_rawlen(L, transitions);
  mdi_blame(L, m->origin);
  if (m->state_count == 0)
    mdi_raise(L, "the machine \"%s\" has no states; add some, or check its name", m->name);
  m->states = keep(L, m->state_count, sizeof *m->states);
  m->transitions = keep(L, m->transition_count, sizeof *m->transitions);
  m->events = keep(L, m->transition_count, sizeof *m->events);
  for (int i = 0; i < m->state_count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, states, i + 1);
    m->states[i] = read_state(&r);
  }
  for (int i = 0; i < m->state_count; i++) refuse_ring(L, m, i);
  for (int i = 0; i < m->transition_count; i++, lua_pop(L, 1)) {
    lua_rawgeti(L, transitions, i + 1);
    m->transitions[i] = read_transition(&r);
  }
  list_exits(L, m);
  lua_settop(L, numbers);
  m->numbers = luaL_ref(L, LUA_REGISTRYINDEX);
  lua_settop(L, draft);
  return m;
}
