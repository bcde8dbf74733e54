#include "bindings/rig/options.h"

#include "bindings/arguments.h"
#include "sandbox/unknown_names.h"

enum { RATE, FADE, START, MOVE_FADE, MAX_RATE, SPEED, OPTION_COUNT };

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

// ---- Any table ---------------------------------------------------------------------------------

enum { OPTIONS_PER_CALL = 3 };

// The key is at -2 and its value at -1.
static void read_option(lua_State *L, int first, int count, double *numbers) {
  int option = first + mdi_check_key(L, -2, "option", names + first, count);
  numbers[option] = mdi_check_number(L, -1, names[option]);
}

static void read_any_table(lua_State *L, int index, int first, int count, double *numbers) {
  for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) read_option(L, first, count, numbers);
  if (!lua_getmetatable(L, index)) return;
  for (int i = first; i < first + OPTIONS_PER_CALL; i++, lua_pop(L, 2)) {
    lua_pushstring(L, names[i]);
    if (lua_getfield(L, index, names[i]) != LUA_TNIL) read_option(L, first, count, numbers);
  }
  lua_pop(L, 1);
}

// Sets those of `count` options, from `first` on, that the table has or inherits.
static inline void read_table(lua_State *L, int index, int first, int count,
                              double numbers[OPTION_COUNT]) {
  const char *const *keys = context_of(L)->option_keys + first;
  if (!read_number_fields(L, index, keys, count, LARGEST_NUMBER, numbers + first))
    read_any_table(L, index, first, count, numbers);
}

static double check_fade(lua_State *L, double fade) {
  if (fade < 0) mdi_raise(L, "a fade cannot be negative; give seconds, or 0 to cut");
  return fade;
}

// ---- Each call's -------------------------------------------------------------------------------

#define NOT_GIVEN HUGE_VAL // no option can be this

void mdi_check_play_options(lua_State *L, int index, play_request *wanted) {
  double numbers[OPTION_COUNT] = {[RATE] = 1, [FADE] = DEFAULT_FADE, [START] = NOT_GIVEN};
  if (mdi_thaw(L, index)) {
    read_table(L, index, RATE, wanted->once ? START : START + 1, numbers);
  } else if (!lua_isnoneornil(L, index)) {
    numbers[RATE] = mdi_check_number(L, index, "the rate");
  }
  wanted->rate = numbers[RATE];
  wanted->fade_length = check_fade(L, numbers[FADE]);
  if (numbers[START] == NOT_GIVEN) return;
  wanted->start = numbers[START];
  wanted->timed = true;
}

move_options mdi_check_move_options(lua_State *L, int index) {
  double numbers[OPTION_COUNT] = {
      [MOVE_FADE] = DEFAULT_FADE, [MAX_RATE] = LARGEST_NUMBER, [SPEED] = NOT_GIVEN};
  if (mdi_thaw(L, index)) {
    read_table(L, index, MOVE_FADE, OPTIONS_PER_CALL, numbers);
  } else if (!lua_isnoneornil(L, index)) {
    mdi_raise(L, "move takes a table of options, as in { max_rate = 2 }");
  }
  for (int i = MAX_RATE; i <= SPEED; i++) {
    if (numbers[i] <= 0) mdi_raise(L, "the option %s must be above 0", names[i]);
  }
  return (move_options){check_fade(L, numbers[MOVE_FADE]), numbers[MAX_RATE],
                        numbers[SPEED] == NOT_GIVEN ? 0 : numbers[SPEED]};
}
