#include "sandbox/unedited_lua.h"

#include "base/text.h"
#include "sandbox/limits.h"
#include "sandbox/stdlib_costs.h"

#if !MD25_OWN_LUA

uint64_t mdi_creation_order(lua_State *L, int index) {
  return (uintptr_t)lua_topointer(L, index); // an unedited Lua keeps no such order
}

bool mdi_has_gained_keys(lua_State *L, int index, bool is_new_traversal) {
  (void)L, (void)index;
  return is_new_traversal;
}

uint64_t mdi_oldest_written(lua_State *L) {
  (void)L;
  return 0;
}

void mdi_begin_temporaries(lua_State *L) {
  (void)L;
}

void mdi_free_temporaries(lua_State *L) {
  (void)L;
}

uint32_t mdi_origin_of_table(lua_State *L, int index) {
  (void)L, (void)index;
  return 0;
}

bound_field mdi_bind_field(lua_State *L, int index, const char *name) {
  lua_pushvalue(L, index);
  return (bound_field){.table = luaL_ref(L, LUA_REGISTRYINDEX), .name = name};
}

// Unlike call_wrapped, this can call a function that is itself a wrapper.
static int call_inner(lua_State *L) {
  lua_pushvalue(L, lua_upvalueindex(1));
  lua_insert(L, 1);
  lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
  return lua_gettop(L);
}

// ---- Patterns pay beforehand for the most that they could do -----------------------------------

enum { MATCH_STEPS_PER_INSTRUCTION = 16 };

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
  size_t text_length, pattern_length;
  luaL_checklstring(L, 1, &text_length);
  const char *c = luaL_checklstring(L, 2, &pattern_length), *end = c + pattern_length;
  double length = (double)text_length, ways = 1, repeats = 0, scans = 0;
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
  if (cost > TICK_BUDGET)
    mdi_raise(L,
              "this pattern could take too long on this string; anchor it, or use fewer repeats");
  mdi_charge_for_pattern(L, (int)cost);
}

static int estimated_match(lua_State *L) {
  pay_for_pattern(L, pattern_cost(L, true));
  return call_inner(L);
}

static int estimated_find(lua_State *L) {
  return lua_toboolean(L, 4) ? call_inner(L) : estimated_match(L);
}

// The steps that match make one search between them, which gmatch has paid for. But a step may be
// taken in a later tick, and one that fails can be repeated.
static int estimated_gmatch_step(lua_State *L) {
  enum { ITERATOR = 1, COST };
  double cost = lua_tonumber(L, lua_upvalueindex(COST));
  mdi_note_work(sandbox_of(L), (int64_t)cost);
  lua_settop(L, 0);
  lua_pushvalue(L, lua_upvalueindex(ITERATOR));
  lua_call(L, 0, LUA_MULTRET);
  if (lua_gettop(L) == 0) pay_for_pattern(L, cost);
  return lua_gettop(L);
}

static int estimated_gmatch(lua_State *L) {
  double cost = pattern_cost(L, false);
  pay_for_pattern(L, cost);
  call_inner(L);
  lua_pushnumber(L, cost);
  lua_pushcclosure(L, estimated_gmatch_step, 2);
  return 1;
}

// ---- Metatables are copied ---------------------------------------------------------------------

// Within one instruction, an unedited Lua follows a chain of 2000 __index tables, or of any
// number of __call tables. A rule can add to a metatable at any time, so checking it would not be
// enough: Lua is given a copy, which rules cannot reach.

enum { COPY_COST = 20, FIELD_COST = 4, LINK_COST = 8 };
enum { ORIGINAL_KEY = 1 }; // under which a copy holds what getmetatable gives

// The upvalue is the original metatable. Its __index is read afresh each time, since a class often
// sets that just after its first setmetatable.
static int read_through(lua_State *L) {
  mdi_charge(L, LINK_COST);
  lua_pushliteral(L, "__index");
  int type = lua_rawget(L, lua_upvalueindex(1));
  if (type == LUA_TNIL) return 1;
  lua_insert(L, 1);
  if (type == LUA_TFUNCTION) {
    lua_call(L, 2, 1);
  } else {
    lua_gettable(L, 1);
  }
  return 1;
}

// The upvalue is the next link of the chain.
static int write_through(lua_State *L) {
  mdi_charge(L, LINK_COST);
  lua_settable(L, lua_upvalueindex(1));
  return 0;
}

static int set_copy(lua_State *L) {
  enum { ORIGINAL = 2, COPY, KEY };
  if (!lua_istable(L, ORIGINAL)) return call_inner(L);
  mdi_charge(L, COPY_COST);
  lua_settop(L, ORIGINAL);
  lua_createtable(L, 0, 2);
  for (lua_pushnil(L); lua_next(L, ORIGINAL); lua_settop(L, KEY)) {
    mdi_charge(L, FIELD_COST);
    const char *name = lua_type(L, KEY) == LUA_TSTRING ? lua_tostring(L, KEY) : "";
    if (strncmp(name, "__", 2) != 0) continue;
    if (strcmp(name, "__newindex") == 0 && !lua_isfunction(L, -1))
      lua_pushcclosure(L, write_through, 1);
    lua_pushvalue(L, KEY);
    lua_insert(L, -2);
    lua_rawset(L, COPY);
  }
  lua_pushvalue(L, ORIGINAL);
  lua_pushcclosure(L, read_through, 1);
  lua_setfield(L, COPY, "__index");
  lua_pushvalue(L, ORIGINAL);
  lua_rawseti(L, COPY, ORIGINAL_KEY);
  lua_replace(L, ORIGINAL);
  return call_inner(L);
}

static int get_original(lua_State *L) {
  call_wrapped(L);
  bool is_copy = lua_istable(L, -1) && luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL;
  if (is_copy) lua_rawgeti(L, -1, ORIGINAL_KEY);
  return 1;
}

void mdi_guard_unedited_lua(lua_State *L) {
  lua_pushglobaltable(L);
  wrap_function(L, "getmetatable", get_original);
  wrap_function(L, "setmetatable", set_copy);
  lua_getglobal(L, "string");
  wrap_function(L, "find", estimated_find);
  wrap_function(L, "gmatch", estimated_gmatch);
  wrap_function(L, "gsub", estimated_match);
  wrap_function(L, "match", estimated_match);
  lua_pop(L, 2);
}

#endif
