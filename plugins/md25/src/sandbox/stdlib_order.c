// pairs, next and table.sort with an order that is the same on every run. Lua's own depend on
// addresses and on the clock.
#include "sandbox/stdlib.h"

#include <string.h>

enum { STEP_COST = 4 }; // instructions for a comparison or a step of a traversal

// Whether the value at index `a` goes before the one at `b`.
typedef bool ordering(lua_State *L, int a, int b);

// ---- Sorting -----------------------------------------------------------------------------------

typedef struct sorter {
  lua_State *lua;
  ordering *before;
  int from, to; // lists on the stack
} sorter;

static void merge(const sorter *s, int start, int middle, int end) {
  lua_State *L = s->lua;
  mdi_charge(L, (double)(end - start) * STEP_COST);
  for (int out = start, left = start, right = middle; out < end; out++) {
    lua_rawgeti(L, s->from, left);
    lua_rawgeti(L, s->from, right);
    int top = lua_gettop(L);
    bool take_right = left == middle || (right < end && s->before(L, top, top - 1));
    if (!take_right) lua_pop(L, 1);
    lua_rawseti(L, s->to, out);
    lua_settop(L, top - 2);
    *(take_right ? &right : &left) += 1;
  }
}

// Sorts the list on top of the stack, keeping equal items in order.
static void merge_sort(lua_State *L, int count, ordering *before) {
  lua_createtable(L, count, 0);
  int top = lua_gettop(L);
  for (int run = 1; run < count; run *= 2) {
    for (int start = 1; start <= count; start += 2 * run) {
      int middle = start + run <= count ? start + run : count + 1;
      int end = middle + run <= count ? middle + run : count + 1;
      merge(&(sorter){L, before, top - 1, top}, start, middle, end);
    }
    lua_insert(L, -2);
  }
  lua_pop(L, 1);
}

static bool by_callers_order(lua_State *L, int a, int b) {
  if (lua_isnil(L, 2)) return lua_compare(L, a, b, LUA_OPLT);
  lua_pushvalue(L, 2);
  lua_pushvalue(L, a);
  lua_pushvalue(L, b);
  lua_call(L, 2, 1);
  bool before = lua_toboolean(L, -1);
  lua_pop(L, 1);
  return before;
}

static int stable_sort(lua_State *L) {
  luaL_checktype(L, 1, LUA_TTABLE);
  if (!lua_isnoneornil(L, 2)) luaL_checktype(L, 2, LUA_TFUNCTION);
  lua_settop(L, 2);
  lua_Integer length = luaL_len(L, 1);
  mdi_charge(L, (double)length * STEP_COST);
  int count = length > 0 ? (int)length : 0;
  lua_createtable(L, count, 0);
  for (int i = 1; i <= count; i++) {
    lua_geti(L, 1, i);
    lua_rawseti(L, 3, i);
  }
  merge_sort(L, count, by_callers_order);
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(L, 3, i);
    lua_seti(L, 1, i);
  }
  return 0;
}

// ---- Traversal ---------------------------------------------------------------------------------

// Numbers, then strings by their bytes, then false and true.
static int rank_of_key(lua_State *L, int key) {
  int type = lua_type(L, key);
  if (type == LUA_TNUMBER) return 0;
  if (type == LUA_TSTRING) return 1;
  if (type == LUA_TBOOLEAN) return 2 + lua_toboolean(L, key);
  mdi_raise(L, "keys that are %ss have no fixed order; use numbers or strings",
            lua_typename(L, type));
}

static bool by_key(lua_State *L, int a, int b) {
  int rank = rank_of_key(L, a), other_rank = rank_of_key(L, b);
  if (rank != other_rank || rank > 1) return rank < other_rank;
  if (rank == 0) return lua_compare(L, a, b, LUA_OPLT);
  size_t a_length, b_length;
  const char *a_text = lua_tolstring(L, a, &a_length), *b_text = lua_tolstring(L, b, &b_length);
  int order = memcmp(a_text, b_text, a_length < b_length ? a_length : b_length);
  return order != 0 ? order < 0 : a_length < b_length;
}

int mdi_push_sorted_keys(lua_State *L, int table) {
  table = lua_absindex(L, table);
  luaL_checkstack(L, 8, "too deep");
  lua_newtable(L);
  int count = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    mdi_charge(L, STEP_COST);
    lua_copy(L, -2, -1);
    lua_rawseti(L, -3, ++count);
  }
  merge_sort(L, count, by_key);
  return count;
}

// Its upvalues are the table, its keys, and how many of those are done.
static int step_through_keys(lua_State *L) {
  lua_Integer done = lua_tointeger(L, lua_upvalueindex(3));
  while (lua_rawgeti(L, lua_upvalueindex(2), ++done) != LUA_TNIL) {
    lua_pushinteger(L, done);
    lua_replace(L, lua_upvalueindex(3));
    lua_pushvalue(L, -1);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL) return 2;
    lua_pop(L, 2); // cleared during the loop
  }
  return 1;
}

static int ordered_pairs(lua_State *L) {
  luaL_checkany(L, 1);
  lua_settop(L, 1);
  if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
    lua_insert(L, 1);
    lua_call(L, 1, 3);
    return 3;
  }
  luaL_checktype(L, 1, LUA_TTABLE);
  mdi_push_sorted_keys(L, 1);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, step_through_keys, 3);
  return 1;
}

static int ordered_next(lua_State *L) {
  enum { TABLE = 1, PREVIOUS, BEST, KEY };
  luaL_checktype(L, TABLE, LUA_TTABLE);
  lua_settop(L, PREVIOUS);
  lua_settop(L, KEY);
  while (lua_next(L, TABLE)) {
    lua_pop(L, 1);
    mdi_charge(L, STEP_COST);
    bool later = lua_isnil(L, PREVIOUS) || by_key(L, PREVIOUS, KEY);
    if (later && (lua_isnil(L, BEST) || by_key(L, KEY, BEST))) lua_copy(L, KEY, BEST);
  }
  if (lua_isnil(L, BEST)) return 1;
  lua_pushvalue(L, BEST);
  lua_rawget(L, TABLE);
  return 2;
}

void mdi_order_library(lua_State *L) {
  lua_register(L, "pairs", ordered_pairs);
  lua_register(L, "next", ordered_next);
  lua_getglobal(L, "table");
  lua_pushcfunction(L, stable_sort);
  lua_setfield(L, -2, "sort");
  lua_pop(L, 1);
}
