#include "sandbox/stdlib_costs.h"

#include "sandbox/limits.h"
#include "sandbox/unknown_names.h"

enum {
  CONVERSION_COST = 4, // instructions for each % of a format
  MOVES_PER_INSTRUCTION = 16,
  COMPARED_BYTES_PER_INSTRUCTION = 1024,
  REPLACED_BYTES_PER_INSTRUCTION = 64,
};

// ---- Strings -----------------------------------------------------------------------------------

static double length_of(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TSTRING ? (double)lua_rawlen(L, index) : 0;
}

static int metered_rep(lua_State *L) {
  double times = (double)luaL_checkinteger(L, 2);
  size_t length, separator;
  luaL_checklstring(L, 1, &length);
  luaL_optlstring(L, 3, "", &separator);
  if (times * (double)length + (times - 1) * (double)separator > MAX_STRING_BYTES && times > 0) {
    mdi_exceed(L, LIMIT_STRING);
  }
  mdi_charge(L, times);
  return call_wrapped(L);
}

static int format_without_addresses(lua_State *L) {
  size_t length;
  const char *format = luaL_checklstring(L, 1, &length), *end = format + length;
  for (int argument = 2; (format = memchr(format, '%', (size_t)(end - format))); format++) {
    format += 1 + strspn(format + 1, "-+ #.0123456789");
    if (format >= end) break;
    if (*format == 'p') mdi_raise(L, "%%p shows an address, which differs on each run; use %%s");
    if (*format == 's' && argument <= lua_gettop(L)) {
      mdi_push_text(L, argument);
      lua_replace(L, argument);
    }
    argument += *format != '%';
    mdi_charge(L, CONVERSION_COST);
  }
  return call_wrapped(L);
}

// A pattern pays as it runs, but a plain search may compare the text at every position.
static int metered_find(lua_State *L) {
  mdi_charge(L, length_of(L, 1) * length_of(L, 2) / COMPARED_BYTES_PER_INSTRUCTION);
  return call_wrapped(L);
}

// The replacement is read again for each match, even if it comes to nothing.
static int metered_gsub(lua_State *L) {
  mdi_charge(L, length_of(L, 1) * length_of(L, 3) / REPLACED_BYTES_PER_INSTRUCTION);
  return call_wrapped(L);
}

// ---- Tables ------------------------------------------------------------------------------------

// Pays for the items between two optional arguments. The second is filled in, since a __len could
// give one length here and another to the wrapped function.
static int pay_for_range(lua_State *L, int first_argument) {
  int last_argument = first_argument + 1;
  lua_settop(L, last_argument);
  if (lua_isnil(L, last_argument)) {
    if (!lua_isuserdata(L, 1)) luaL_checktype(L, 1, LUA_TTABLE);
    lua_pushinteger(L, luaL_len(L, 1));
    lua_replace(L, last_argument);
  }
  mdi_charge(L, luaL_checknumber(L, last_argument) - luaL_optnumber(L, first_argument, 1));
  return call_wrapped(L);
}

static int metered_concat(lua_State *L) {
  return pay_for_range(L, 3);
}

static int metered_unpack(lua_State *L) {
  return pay_for_range(L, 2);
}

static void pay_for_moves(lua_State *L, double first, double last) {
  mdi_charge(L, (last - first) / MOVES_PER_INSTRUCTION);
}

static int metered_move(lua_State *L) {
  pay_for_moves(L, luaL_checknumber(L, 2), luaL_checknumber(L, 3));
  return call_wrapped(L);
}

// insert and remove are written out, so as to ask for the length only once.
static lua_Integer length_of_list(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  lua_Integer length = luaL_len(L, 1);
  luaL_argcheck(L, length >= 0 && length < LUA_MAXINTEGER, 1, "length out of bounds");
  return length;
}

static void move_item(lua_State *L, lua_Integer from, lua_Integer to) {
  lua_geti(L, 1, from);
  lua_seti(L, 1, to);
}

static int metered_insert(lua_State *L) {
  lua_Integer end = length_of_list(L) + 1;
  int count = lua_gettop(L);
  if (count != 2 && count != 3) mdi_raise(L, "wrong number of arguments to 'insert'");
  lua_Integer position = count == 3 ? luaL_checkinteger(L, 2) : end;
  luaL_argcheck(L, position >= 1 && position <= end, 2, "position out of bounds");
  pay_for_moves(L, (double)position, (double)end);
  for (lua_Integer i = end; i > position; i--) move_item(L, i - 1, i);
  lua_seti(L, 1, position);
  return 0;
}

static int metered_remove(lua_State *L) {
  lua_Integer last = length_of_list(L), position = luaL_optinteger(L, 2, last);
  bool is_valid = position == last || (position >= 1 && position <= last + 1);
  luaL_argcheck(L, is_valid, 2, "position out of bounds");
  pay_for_moves(L, (double)position, (double)last);
  lua_geti(L, 1, position);
  for (; position < last; position++) move_item(L, position + 1, position);
  lua_pushnil(L);
  lua_seti(L, 1, position);
  return 1;
}

void mdi_meter_library(lua_State *L) {
  lua_getglobal(L, "string");
  wrap_function(L, "find", metered_find);
  wrap_function(L, "format", format_without_addresses);
  wrap_function(L, "gsub", metered_gsub);
  wrap_function(L, "rep", metered_rep);
  lua_getglobal(L, "table");
  wrap_function(L, "concat", metered_concat);
  wrap_function(L, "insert", metered_insert);
  wrap_function(L, "move", metered_move);
  wrap_function(L, "remove", metered_remove);
  wrap_function(L, "unpack", metered_unpack);
  lua_pop(L, 2);
}
