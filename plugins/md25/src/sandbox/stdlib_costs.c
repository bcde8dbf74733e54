// Library functions loop in C, where no hook can stop them. So each pays for the most that it could
// do before it starts.
#include "sandbox/stdlib.h"

#include <string.h>

enum { BYTES_PER_INSTRUCTION = 4, MATCH_STEPS_PER_INSTRUCTION = 16 };

static double length_of(lua_State *L, int index) {
  return lua_type(L, index) == LUA_TSTRING ? (double)lua_rawlen(L, index) : 32;
}

// ---- Strings -----------------------------------------------------------------------------------

static int pay_by_length(lua_State *L) {
  double bytes = 0;
  for (int i = lua_gettop(L); i > 0; i--) bytes += length_of(L, i);
  mdi_charge(L, bytes / BYTES_PER_INSTRUCTION);
  return call_wrapped(L);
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
  }
  return pay_by_length(L);
}

// Skips a pattern's single character, escape or set.
static const char *skip_item(const char *c, const char *end) {
  if (*c == '%') return c + 1 < end ? c + 2 : end;
  if (*c++ != '[') return c;
  if (c < end && *c == '^') c++;
  do c += c + 1 < end && *c == '%' ? 2 : 1;
  while (c < end && *c != ']');
  return c < end ? c + 1 : end;
}

// Whether a repeat of `item` has only one place to stop, as in "%d+," and "[^=]*=".
static bool stops_once(const char *item, const char *next, const char *end) {
  if (*next == '%' && next + 1 < end && strchr("^$()%.[]*+-?", next[1])) {
    next++;
  } else if (strchr("^$%.[", *next)) {
    return false;
  }
  if (next + 1 < end && strchr("*-?", next[1])) return false; // it may be left out
  if (item[0] == '%' && strchr("adluwx", item[1]))
    return *next > 0 && !is_letter(*next) && !is_digit(*next);
  return strncmp(item, (char[]){'[', '^', *next, ']'}, 4) == 0 && *next != '%';
}

// An upper bound on backtracking: k repeats can share out n bytes in (n + k choose k) ways. The
// search for where a match starts is one more repeat.
static double pattern_cost(lua_State *L, bool may_anchor) {
  size_t pattern_length;
  const char *c = luaL_checklstring(L, 2, &pattern_length), *end = c + pattern_length;
  double length = length_of(L, 1), ways = 1, repeats = 0, scans = 0;
  if (!may_anchor || *c != '^') ways *= length + ++repeats;
  while (c < end) {
    bool balanced = c[0] == '%' && c[1] == 'b' && c + 3 < end;
    scans += balanced || (c[0] == '%' && is_digit(c[1]));
    bool marker = *c == '(' || *c == ')' || balanced; // takes no repeat after it
    const char *item = c;
    c = balanced ? c + 4 : skip_item(c, end);
    if (marker || c == end || !*c || !strchr("*+-?", *c)) continue;
    bool optional = *c++ == '?';
    const char *next = c + strspn(c, "()");
    if (next == end) break; // the match has succeeded, and so nothing is tried again
    if (optional) {
      ways *= 2;
    } else if (stops_once(item, next, end)) {
      scans += 2;
    } else {
      repeats++;
      ways *= (length + repeats) / repeats;
    }
  }
  double step = (double)pattern_length / 8 + 1;
  return (ways * (step + scans * length) + step * length) / MATCH_STEPS_PER_INSTRUCTION;
}

static void pay_for_pattern(lua_State *L, double cost) {
  if (cost > TICK_BUDGET) {
    mdi_raise(L,
              "this pattern could take too long on this string; anchor it, or use fewer repeats");
  }
  mdi_charge(L, cost);
}

static int metered_match(lua_State *L) {
  pay_for_pattern(L, pattern_cost(L, true));
  return call_wrapped(L);
}

static int metered_find(lua_State *L) {
  if (!lua_toboolean(L, 4)) return metered_match(L);
  mdi_charge(L, length_of(L, 1) * (length_of(L, 2) / 64 + 1) / BYTES_PER_INSTRUCTION);
  return call_wrapped(L);
}

static int metered_gsub(lua_State *L) {
  mdi_charge(L, length_of(L, 1) * length_of(L, 3) / MATCH_STEPS_PER_INSTRUCTION);
  return metered_match(L);
}

// The steps that match make one search between them, which is paid for in each tick that takes any.
// One that fails can be repeated, and so pays for itself.
static int metered_gmatch_step(lua_State *L) {
  enum { ITERATOR = 1, COST, PAID_IN_CALL };
  double cost = lua_tonumber(L, lua_upvalueindex(COST));
  int64_t call = sandbox_of(L)->call_count;
  if (lua_tointeger(L, lua_upvalueindex(PAID_IN_CALL)) != call) mdi_charge(L, cost);
  lua_pushinteger(L, call);
  lua_replace(L, lua_upvalueindex(PAID_IN_CALL));
  lua_settop(L, 0);
  lua_pushvalue(L, lua_upvalueindex(ITERATOR));
  lua_call(L, 0, LUA_MULTRET);
  if (lua_gettop(L) == 0) mdi_charge(L, cost);
  return lua_gettop(L);
}

static int metered_gmatch(lua_State *L) {
  double cost = pattern_cost(L, false);
  pay_for_pattern(L, cost);
  call_wrapped(L);
  lua_pushnumber(L, cost);
  lua_pushinteger(L, sandbox_of(L)->call_count);
  lua_pushcclosure(L, metered_gmatch_step, 3);
  return 1;
}

// ---- Tables ------------------------------------------------------------------------------------

// A __len could give one length here and another to the function itself.
static double list_length(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  if (luaL_getmetafield(L, 1, "__len") != LUA_TNIL) {
    mdi_raise(L, "in rules, the table library does not take a table with __len; use a plain list");
  }
  return (double)lua_rawlen(L, 1);
}

// Pays for the items between two optional arguments.
static int pay_for_range(lua_State *L, int first_argument, double default_last) {
  double first = luaL_optnumber(L, first_argument, 1);
  mdi_charge(L, luaL_optnumber(L, first_argument + 1, default_last) - first);
  return call_wrapped(L);
}

static int metered_concat(lua_State *L) {
  return pay_for_range(L, 3, list_length(L));
}

static int metered_unpack(lua_State *L) {
  return pay_for_range(L, 2, list_length(L));
}

static int metered_move(lua_State *L) {
  return pay_for_range(L, 2, 0);
}

// Pays for the items that shift, if the call has as many arguments as one that gives a position.
static int pay_for_shift(lua_State *L, int arguments) {
  double length = list_length(L);
  if (lua_gettop(L) >= arguments) mdi_charge(L, length - luaL_optnumber(L, 2, length));
  return call_wrapped(L);
}

static int metered_insert(lua_State *L) {
  return pay_for_shift(L, 3);
}

static int metered_remove(lua_State *L) {
  return pay_for_shift(L, 2);
}

static const struct {
  const char *library, *name;
  lua_CFunction wrapper;
} metered[] = {
    {"_G", "tonumber", pay_by_length},    {"string", "byte", pay_by_length},
    {"string", "find", metered_find},     {"string", "format", format_without_addresses},
    {"string", "gmatch", metered_gmatch}, {"string", "gsub", metered_gsub},
    {"string", "lower", pay_by_length},   {"string", "match", metered_match},
    {"string", "pack", pay_by_length},    {"string", "packsize", pay_by_length},
    {"string", "rep", metered_rep},       {"string", "reverse", pay_by_length},
    {"string", "unpack", pay_by_length},  {"string", "upper", pay_by_length},
    {"table", "concat", metered_concat},  {"table", "insert", metered_insert},
    {"table", "move", metered_move},      {"table", "remove", metered_remove},
    {"table", "unpack", metered_unpack},  {"utf8", "codepoint", pay_by_length},
    {"utf8", "len", pay_by_length},       {"utf8", "offset", pay_by_length},
};

void mdi_meter_library(lua_State *L) {
  for (int i = 0; i < COUNT_OF(metered); i++) {
    lua_getglobal(L, metered[i].library);
    mdi_wrap(L, metered[i].name, metered[i].wrapper);
    lua_pop(L, 1);
  }
}
