#include "bindings/options.h"

#include "bindings/arguments.h"
#include "sandbox/unknown_names.h"

enum { RATE, FADE, START, MOVE_FADE, MAX_RATE, SPEED, OPTION_COUNT, OPTIONS_PER_CALL = 3 };

static const char *const names[OPTION_COUNT] = {"rate", "fade",     "start",
                                                "fade", "max_rate", "speed"};

void mdi_keep_option_names(lua_State *L) {
  rules_context *context = context_of(L);
  context->option_keys = mdi_keep_array(L, &context->memory, OPTION_COUNT, sizeof(const char *));
  for (int i = 0; i < OPTION_COUNT; i++) {
    context->option_keys[i] = lua_pushstring(L, names[i]);
    luaL_ref(L, LUA_REGISTRYINDEX);
  }
}

// The options that a call takes, from `first` up to but not including `end`, and what it was given.
typedef struct option_values {
  int first, end;
  bool is_given[OPTION_COUNT];
  double numbers[OPTION_COUNT];
} option_values;

// The key is at -2 and its value at -1. Lua has one copy of a short string, so its address tells.
static inline void read_option(lua_State *L, option_values *values) {
  const char *const *keys = context_of(L)->option_keys;
  const char *key = to_string(L, -2);
  int i = values->first, count = values->end - values->first;
  while (i < values->end && keys[i] != key) i++;
  if (i == values->end)
    i = values->first + mdi_check_key(L, -2, "option", names + values->first, count);
  values->numbers[i] = mdi_check_number(L, -1, names[i]);
  values->is_given[i] = true;
}

static void read_inherited_options(lua_State *L, int index, option_values *values) {
  for (int i = values->first; i < values->first + OPTIONS_PER_CALL; i++, lua_pop(L, 2)) {
    lua_pushstring(L, names[i]);
    if (lua_getfield(L, index, names[i]) != LUA_TNIL) read_option(L, values);
  }
}

static void read_table(lua_State *L, int index, option_values *values) {
  lua_pushnil(L);
  for (int cursor = 0; next_field(L, index, &cursor); lua_pop(L, 1)) read_option(L, values);
  if (!lua_getmetatable(L, index)) return;
  lua_pop(L, 1);
  read_inherited_options(L, index, values);
}

static double check_fade(lua_State *L, const option_values *values, int option) {
  double fade = values->is_given[option] ? values->numbers[option] : DEFAULT_FADE;
  if (fade < 0) mdi_raise(L, "a fade cannot be negative; give seconds, or 0 to cut");
  return fade;
}

void mdi_check_play_options(lua_State *L, int index, play_request *wanted) {
  wanted->rate = 1;
  wanted->fade_length = DEFAULT_FADE;
  if (lua_isnoneornil(L, index)) return;
  if (!mdi_thaw(L, index)) {
    wanted->rate = mdi_check_number(L, index, "the rate");
    return;
  }
  option_values values = {.first = RATE, .end = wanted->once ? START : START + 1};
  read_table(L, index, &values);
  if (values.is_given[RATE]) wanted->rate = values.numbers[RATE];
  wanted->fade_length = check_fade(L, &values, FADE);
  wanted->start = values.numbers[START];
  wanted->timed |= values.is_given[START];
}

static double check_above_0(lua_State *L, const option_values *values, int option,
                            double otherwise) {
  if (!values->is_given[option]) return otherwise;
  if (values->numbers[option] <= 0) mdi_raise(L, "the option %s must be above 0", names[option]);
  return values->numbers[option];
}

move_options mdi_check_move_options(lua_State *L, int index) {
  option_values values = {.first = MOVE_FADE, .end = SPEED + 1};
  if (mdi_thaw(L, index)) {
    read_table(L, index, &values);
  } else if (!lua_isnoneornil(L, index)) {
    mdi_raise(L, "move takes a table of options, as in { max_rate = 2 }");
  }
  move_options options;
  options.max_rate = check_above_0(L, &values, MAX_RATE, LARGEST_NUMBER);
  options.speed = check_above_0(L, &values, SPEED, 0);
  options.fade = check_fade(L, &values, MOVE_FADE);
  return options;
}
