#include "bindings/input.h"

#include "bindings/arguments.h"
#include "sandbox/proxies.h"
#include "sandbox/stdlib.h"

#include <math.h>
#include <string.h>

enum { TIME_INPUT = -1 };

static const double long_ago = -1e9; // seconds

// The items of the list that refs.input_tables refers to. Each event's own table follows.
enum { VALUES = 1, NUMBERS, METATABLE, TRACKING_READER, NO_TIMES, FIRST_EVENT };

// Where Lua reads an input that is not a text.
typedef struct input_fields {
  bound_field number; // a number, a flag, or an event's time
  bound_field count;  // of an event
} input_fields;

// What `input` shows, which is whatever the last actor to tick had.
typedef struct shown_inputs {
  input_value *values; // their texts belong to Lua
  input_fields *fields;
  bound_field time;
  uint64_t fresh[MAX_INPUTS / 64]; // a bit for each event that may show as fresh
  bool track_reads;
} shown_inputs;

// An event that has yet to happen has a time long ago, so that its age is always large.
input_value mdi_default_input(const md25_input_info *info) {
  return (input_value){.number = info->type == MD25_EVENT ? long_ago : info->number};
}

input_value mdi_check_event(lua_State *L, int index) {
  const proxy *event = to_proxy(L, index, PROXY_EVENT);
  if (event) return context_of(L)->tick.inputs[event->index];
  if (lua_isnone(L, index)) mdi_raise(L, "the event is missing; give one next, such as input.fire");
  if (!lua_istable(L, index)) {
    mdi_raise(L, "expected an event, not %s; declare it in input with md25.event",
              luaL_typename(L, index));
  }
  lua_getfield(L, index, "count");
  lua_getfield(L, index, "time");
  input_value value = {.count = (int64_t)mdi_check_number(L, -2, "an event's count")};
  value.number = mdi_check_number(L, -1, "an event's time");
  lua_pop(L, 2);
  return value;
}

int mdi_check_event_times(lua_State *L, int index, input_value event,
                          double times[1 + MAX_HAPPENINGS]) {
  const proxy *input = to_proxy(L, index, PROXY_EVENT);
  if (input)
    return mdi_times_of_event(context_of(L)->tick.happenings, input->index, event.number, times);
  if (lua_getfield(L, index, "times") == LUA_TNIL || !mdi_thaw(L, lua_gettop(L))) {
    lua_pop(L, 1);
    times[0] = event.number;
    return 0;
  }
  lua_Integer length = (lua_Integer)lua_rawlen(L, -1);
  int count = length < MAX_HAPPENINGS ? (int)length : MAX_HAPPENINGS;
  times[0] = long_ago;
  times[count] = event.number;
  for (int i = count - 1; i > 0; i--, lua_pop(L, 1)) {
    lua_rawgeti(L, -1, length - count + i);
    times[i] = fmin(mdi_check_number(L, -1, "each of an event's times"), times[i + 1]);
  }
  lua_pop(L, 1);
  return count;
}

int mdi_fresh_times(rules_context *context, int input_index, double times[MAX_HAPPENINGS]) {
  double known[1 + MAX_HAPPENINGS];
  int count = mdi_times_of_event(context->tick.happenings, input_index,
                                 context->tick.inputs[input_index].number, known);
  memcpy(times, known + 1, (size_t)count * sizeof *times);
  context->tick.inputs_read |= input_bit(input_index);
  return count;
}

static _Noreturn void refuse_as_event(lua_State *L, int list, lua_Integer item) {
  const rules_context *context = context_of(L);
  lua_rawgeti(L, list, item);
  suggestion nearest = {.wanted = mdi_push_text(L, -1)};
  for (int i = 0; i < context->input_count; i++) {
    if (context->inputs[i].type == MD25_EVENT) mdi_suggest(&nearest, context->inputs[i].name);
  }
  mdi_raise_unknown(L, "event", &nearest);
}

int mdi_latest(lua_State *L) {
  enum { INPUT = 1, NAMES, TABLES, BY_NAME };
  rules_context *context = context_of(L);
  lua_Integer count = mdi_thaw(L, NAMES) ? (lua_Integer)lua_rawlen(L, NAMES) : 0, found = 0;
  if (!to_proxy(L, INPUT, PROXY_INPUT) || count == 0)
    mdi_raise(L, "md25.latest takes input, then a list of its events' names");
  mdi_charge(L, 4 * (double)count);
  lua_settop(L, NAMES);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.input_tables);
  lua_rawgeti(L, TABLES, NUMBERS);
  double latest = -HUGE_VAL;
  for (lua_Integer i = 1; i <= count; i++, lua_settop(L, BY_NAME)) {
    lua_rawgeti(L, NAMES, i);
    int index = lua_rawget(L, BY_NAME) == LUA_TNIL ? TIME_INPUT : (int)lua_tointeger(L, -1);
    if (index == TIME_INPUT || context->inputs[index].type != MD25_EVENT)
      refuse_as_event(L, NAMES, i);
    context->tick.inputs_read |= input_bit(index);
    if (context->tick.inputs[index].number < latest) continue;
    latest = context->tick.inputs[index].number;
    found = i;
  }
  lua_rawgeti(L, NAMES, found);
  lua_pushnumber(L, latest);
  return 2;
}

// ---- Showing an actor's inputs -----------------------------------------------------------------

// `tables` is where the list of tables is on the stack.

static void show_happenings(lua_State *L, int tables, int index) {
  rules_context *context = context_of(L);
  double times[1 + MAX_HAPPENINGS];
  int count = mdi_times_of_event(context->tick.happenings, index,
                                 context->tick.inputs[index].number, times);
  lua_rawgeti(L, tables, FIRST_EVENT + index);
  lua_pushboolean(L, count > 0);
  lua_setfield(L, -2, "fresh");
  if (count == 0) lua_rawgeti(L, tables, NO_TIMES);
  if (count > 0) lua_createtable(L, count, 0);
  for (int i = 1; i <= count; i++) {
    lua_pushnumber(L, times[i]);
    lua_rawseti(L, -2, i);
  }
  lua_setfield(L, -2, "times");
  lua_pop(L, 1);
  if (count == 0) context->shown->fresh[index / 64] &= ~input_bit(index);
}

// Only the events that are fresh, or were so for the last actor, need it.
static void show_fresh_events(lua_State *L, int tables) {
  const rules_context *context = context_of(L);
  uint64_t *fresh = context->shown->fresh;
  const happening *items = happenings_in(context->tick.happenings);
  for (int i = 0; i < context->tick.happenings->count; i++)
    fresh[items[i].input / 64] |= input_bit(items[i].input);
  for (int word = 0; word * 64 < context->input_count; word++) {
    for (int bit = 0; bit < 64 && fresh[word] >> bit; bit++) {
      if (fresh[word] >> bit & 1) show_happenings(L, tables, word * 64 + bit);
    }
  }
}

static void show_text(lua_State *L, int tables, int index, input_value value) {
  const rules_context *context = context_of(L);
  input_value *shown = &context->shown->values[index];
  if (shown->text && value.text && strcmp(shown->text, value.text) == 0) return;
  lua_rawgeti(L, tables, VALUES);
  const char *kept = lua_pushstring(L, value.text ? value.text : context->inputs[index].text);
  if (value.text) value.text = (char *)kept; // it lasts while the table holds it
  lua_setfield(L, -2, context->inputs[index].name);
  lua_pop(L, 1);
  *shown = value;
}

static void show_input(lua_State *L, int tables, int index, input_value value) {
  const rules_context *context = context_of(L);
  md25_value_type type = context->inputs[index].type;
  if (type == MD25_TEXT) {
    show_text(L, tables, index, value);
    return;
  }
  const input_fields *fields = &context->shown->fields[index];
  context->shown->values[index] = value;
  if (type == MD25_FLAG) lua_pushboolean(L, value.number != 0);
  if (type != MD25_FLAG) lua_pushnumber(L, value.number);
  set_bound_field(L, &fields->number);
  if (type != MD25_EVENT) return;
  lua_pushinteger(L, value.count);
  set_bound_field(L, &fields->count);
}

void mdi_show_inputs(lua_State *L, bool track_reads) {
  rules_context *context = context_of(L);
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.input_tables);
  int tables = lua_gettop(L);
  const input_value *shown = context->shown->values, *own = context->tick.inputs;
  for (int i = 0, count = context->input_count; i < count; i++) {
    if (!is_same_number(shown[i].number, own[i].number) || shown[i].count != own[i].count)
      show_input(L, tables, i, own[i]);
  }
  show_fresh_events(L, tables);
  lua_pushnumber(L, context->mixer.now);
  set_bound_field(L, &context->shown->time);
  if (track_reads != context->shown->track_reads) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.input);
    lua_rawgeti(L, tables, METATABLE);
    lua_rawgeti(L, tables, track_reads ? TRACKING_READER : VALUES);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, -4, PROXY_FIELDS);
    lua_setfield(L, -2, "__index");
    context->shown->track_reads = track_reads;
  }
  lua_settop(L, tables - 1);
}

// ---- The proxies -------------------------------------------------------------------------------

// The __index of `input` while reads are tracked. Its upvalues map each name to an input's number,
// and to its value.
static int read_and_track(lua_State *L) {
  mdi_push_known(L, "input");
  rules_context *context = context_of(L);
  int index = (int)lua_tointeger(L, -1);
  if (index == TIME_INPUT) context->mixer.valid_until = context->mixer.now;
  if (index != TIME_INPUT) context->tick.inputs_read |= input_bit(index);
  lua_pushvalue(L, 2);
  lua_rawget(L, lua_upvalueindex(2));
  return 1;
}

static int refuse_write(lua_State *L) {
  mdi_raise(L, "cannot set \"%s\": inputs come from the host; keep your own values in state",
            mdi_push_text(L, 2));
}

// Pushes the proxy of an event.
static void push_event(lua_State *L, int tables, int index) {
  push_proxy(L, PROXY_EVENT, index);
  lua_createtable(L, 0, 16);
  lua_pushboolean(L, false);
  lua_setfield(L, -2, "fresh");
  lua_rawgeti(L, tables, NO_TIMES);
  lua_setfield(L, -2, "times");
  lua_pushinteger(L, 0);
  lua_setfield(L, -2, "count");
  lua_pushnumber(L, long_ago);
  lua_setfield(L, -2, "time");
  context_of(L)->shown->fields[index] =
      (input_fields){mdi_bind_field(L, -1, "time"), mdi_bind_field(L, -1, "count")};
  lua_pushvalue(L, -1);
  lua_rawseti(L, tables, FIRST_EVENT + index);
  mdi_name_unknown_keys(L, "event field");
  lua_pushcfunction(L, refuse_write);
  mdi_seal_proxy(L, "event");
}

// Pushes the table of VALUES, which shows the defaults.
static void push_values(lua_State *L, int tables) {
  const rules_context *context = context_of(L);
  lua_createtable(L, 0, 4 * context->input_count); // with room to spare, few names collide
  lua_pushvalue(L, -1);
  lua_rawseti(L, tables, VALUES);
  lua_pushnumber(L, 0);
  lua_setfield(L, -2, "time");
  for (int i = 0; i < context->input_count; i++) {
    if (context->inputs[i].type == MD25_EVENT) push_event(L, tables, i);
    if (context->inputs[i].type != MD25_EVENT) lua_pushboolean(L, false);
    lua_setfield(L, -2, context->inputs[i].name);
  }
  context->shown->time = mdi_bind_field(L, -1, "time");
  for (int i = 0; i < context->input_count; i++) {
    const md25_input_info *info = &context->inputs[i];
    if (stored_type(info) == MD25_NUMBER)
      context->shown->fields[i].number = mdi_bind_field(L, -1, info->name);
    show_input(L, tables, i, mdi_default_input(info));
  }
}

void mdi_push_input_proxy(lua_State *L) {
  rules_context *context = context_of(L);
  int count = context->input_count;
  context->shown = mdi_keep_array(L, &context->memory, 1, sizeof *context->shown);
  context->shown->values = mdi_keep_array(L, &context->memory, count, sizeof(input_value));
  context->shown->fields = mdi_keep_array(L, &context->memory, count, sizeof(input_fields));
  lua_createtable(L, FIRST_EVENT + count, 0);
  int tables = lua_gettop(L), values = tables + 1, numbers = tables + 2;
  lua_newtable(L);
  mdi_freeze(L);
  lua_rawseti(L, tables, NO_TIMES);
  push_values(L, tables);
  lua_createtable(L, 0, 4 * count);
  for (int i = TIME_INPUT; i < count; i++) {
    lua_pushinteger(L, i);
    lua_setfield(L, numbers, i == TIME_INPUT ? "time" : context->inputs[i].name);
  }
  lua_pushvalue(L, numbers);
  lua_rawseti(L, tables, NUMBERS);
  lua_pushvalue(L, values);
  lua_pushcclosure(L, read_and_track, 2);
  lua_rawseti(L, tables, TRACKING_READER);
  mdi_name_unknown_keys(L, "input");

  push_proxy(L, PROXY_INPUT, 0);
  lua_insert(L, -2);
  lua_pushcfunction(L, refuse_write);
  mdi_seal_proxy(L, "input");
  lua_getmetatable(L, -1);
  lua_rawseti(L, tables, METATABLE);
  lua_insert(L, tables);
  context->refs.input_tables = luaL_ref(L, LUA_REGISTRYINDEX);
}
