#include "sandbox/stdlib_order.h"
#include "sandbox/frozen_table.h"

#include "sandbox/limits.h"

#include <string.h>

enum {
  FEW_KEYS = 8,  // are quicker to search again than to sort and keep
  FEW_SCANS = 3, // of one table for its first key, before it is sorted
  SCANNED_KEYS_PER_INSTRUCTION = 4,
};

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
  mdi_charge(L, end - start);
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
  mdi_charge(L, (double)length);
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

// ---- The order of keys -------------------------------------------------------------------------

// Numbers, strings by their bytes, false, true, and then all else by when it was made.
enum { NUMBERS, STRINGS, FALSE_KEY, TRUE_KEY, OBJECTS };

static int rank_of_key(lua_State *L, int key) {
  int type = lua_type(L, key);
  if (type == LUA_TNUMBER) return NUMBERS;
  if (type == LUA_TSTRING) return STRINGS;
  return type == LUA_TBOOLEAN ? FALSE_KEY + lua_toboolean(L, key) : OBJECTS;
}

static bool by_bytes(lua_State *L, int a, int b) {
  size_t a_length, b_length;
  const char *a_text = lua_tolstring(L, a, &a_length), *b_text = lua_tolstring(L, b, &b_length);
  int order = memcmp(a_text, b_text, a_length < b_length ? a_length : b_length);
  return order != 0 ? order < 0 : a_length < b_length;
}

static bool by_key(lua_State *L, int a, int b) {
  int rank = rank_of_key(L, a), other_rank = rank_of_key(L, b);
  if (rank != other_rank) return rank < other_rank;
  if (rank == NUMBERS) return lua_compare(L, a, b, LUA_OPLT);
  if (rank == STRINGS) return by_bytes(L, a, b);
  return rank == OBJECTS && mdi_creation_order(L, a) < mdi_creation_order(L, b);
}

// Whether the table has the keys 1 to `count`. If so, puts them in that order in the list on top.
static bool list_in_sequence(lua_State *L, int table, int count) {
  for (int i = count; i > 0; i--) {
    bool has_key = lua_rawgeti(L, table, i) != LUA_TNIL;
    lua_pop(L, 1);
    if (!has_key) return false;
  }
  for (int i = 1; i <= count; i++) {
    lua_pushinteger(L, i);
    lua_rawseti(L, -2, i);
  }
  return true;
}

int mdi_push_sorted_keys(lua_State *L, int table) {
  table = lua_absindex(L, table);
  grow_lua_stack(L);
  lua_newtable(L);
  int count = 0;
  for (lua_pushnil(L); lua_next(L, table);) {
    mdi_charge(L, 1);
    lua_copy(L, -2, -1);
    lua_rawseti(L, -3, ++count);
  }
  if (!list_in_sequence(L, table, count)) merge_sort(L, count, by_key);
  return count;
}

// ---- Keeping sorted keys -----------------------------------------------------------------------

// For the rest of a call, the registry maps each large table that has been traversed to its sorted
// keys, or until then to how often it has been scanned. A list may name keys that have since
// been removed. At these negative indexes it also holds places in itself:
enum { FIRST_LIVE = -1, LAST_GIVEN = -2 };

static const char sorted_keys_key = 0; // its address is a key in the registry

// The places on the stack of `pairs` and `next`.
enum { TABLE = 1, PREVIOUS, KEPT, KEY };

// Pushes what is kept for the table, or nil if that is out of date. Returns its type.
static int push_kept(lua_State *L) {
  bool is_stale = mdi_has_gained_keys(L, TABLE, lua_isnil(L, PREVIOUS));
  if (lua_rawgetp(L, LUA_REGISTRYINDEX, &sorted_keys_key) == LUA_TNIL) return LUA_TNIL;
  lua_pushvalue(L, TABLE);
  if (lua_rawget(L, -2) != LUA_TNIL && is_stale) {
    lua_pushvalue(L, TABLE);
    lua_pushnil(L);
    lua_rawset(L, -4);
    lua_pushnil(L);
    lua_replace(L, -2);
  }
  lua_remove(L, -2);
  return lua_type(L, -1);
}

// Keeps the value on top for the table, and pops it.
static void keep(lua_State *L) {
  if (!sandbox_of(L)->has_sorted_keys) {
    lua_newtable(L);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &sorted_keys_key);
    sandbox_of(L)->has_sorted_keys = true;
  }
  lua_rawgetp(L, LUA_REGISTRYINDEX, &sorted_keys_key);
  lua_pushvalue(L, TABLE);
  lua_pushvalue(L, -3);
  lua_rawset(L, -3);
  lua_pop(L, 2);
}

static void sort_and_keep(lua_State *L) {
  int count = mdi_push_sorted_keys(L, TABLE);
  lua_copy(L, -1, KEPT);
  if (count > FEW_KEYS) keep(L);
  lua_settop(L, KEPT);
}

void mdi_forget_sorted_keys(lua_State *L) {
  lua_pushnil(L);
  lua_rawsetp(L, LUA_REGISTRYINDEX, &sorted_keys_key);
  sandbox_of(L)->has_sorted_keys = false;
}

// ---- Traversal ---------------------------------------------------------------------------------

// Pushes the first of `keys` after the place `done` that the table still has, and its value, and
// returns its place. If there is none, pushes nil twice and returns the place of the last key.
static lua_Integer push_live_key(lua_State *L, int table, int keys, lua_Integer done) {
  for (; lua_rawgeti(L, keys, done + 1) != LUA_TNIL; done++) {
    lua_pushvalue(L, -1);
    if (lua_rawget(L, table) != LUA_TNIL) return done + 1;
    lua_pop(L, 2);
    mdi_charge(L, 1);
  }
  lua_pushnil(L);
  return done;
}

// Its upvalues are the table, its keys, and how many of those are done.
static int step_through_keys(lua_State *L) {
  lua_Integer done = lua_tointeger(L, lua_upvalueindex(3));
  lua_pushinteger(L, push_live_key(L, lua_upvalueindex(1), lua_upvalueindex(2), done));
  lua_replace(L, lua_upvalueindex(3));
  return lua_isnil(L, -1) ? 1 : 2;
}

static int ordered_pairs(lua_State *L) {
  luaL_checkany(L, TABLE);
  lua_settop(L, TABLE);
  if (luaL_getmetafield(L, TABLE, "__pairs") != LUA_TNIL) {
    lua_insert(L, 1);
    lua_call(L, 1, 3);
    return 3;
  }
  luaL_checktype(L, TABLE, LUA_TTABLE);
  lua_settop(L, PREVIOUS);
  if (push_kept(L) != LUA_TTABLE) sort_and_keep(L);
  lua_pushvalue(L, TABLE);
  lua_pushvalue(L, KEPT);
  lua_pushinteger(L, 0);
  lua_pushcclosure(L, step_through_keys, 3);
  lua_pushvalue(L, TABLE);
  lua_pushnil(L);
  return 3;
}

// Pushes the key after PREVIOUS and its value, by looking at every key.
static void scan_for_next(lua_State *L, lua_Integer earlier_scans) {
  enum { BEST = KEPT };
  int count = 0;
  lua_settop(L, PREVIOUS);
  for (lua_settop(L, KEY); lua_next(L, TABLE); count++) {
    lua_pop(L, 1);
    bool later = lua_isnil(L, PREVIOUS) || by_key(L, PREVIOUS, KEY);
    if (later && (lua_isnil(L, BEST) || by_key(L, KEY, BEST))) lua_copy(L, KEY, BEST);
  }
  mdi_charge(L, (double)count / SCANNED_KEYS_PER_INSTRUCTION);
  if (count > FEW_KEYS) {
    lua_pushinteger(L, earlier_scans + 1);
    keep(L);
  }
  lua_pushvalue(L, BEST);
  lua_rawget(L, TABLE);
}

static lua_Integer kept_place(lua_State *L, int which) {
  lua_rawgeti(L, KEPT, which);
  lua_Integer place_in_list = lua_tointeger(L, -1);
  lua_pop(L, 1);
  return place_in_list;
}

// How many of the kept keys need no look, as they are not after PREVIOUS or are known to be gone.
static lua_Integer count_keys_done(lua_State *L) {
  if (lua_isnil(L, PREVIOUS)) {
    lua_Integer first = kept_place(L, FIRST_LIVE);
    return first > 0 ? first - 1 : 0;
  }
  lua_Integer low = kept_place(L, LAST_GIVEN), high = (lua_Integer)lua_rawlen(L, KEPT);
  lua_rawgeti(L, KEPT, low);
  if (lua_rawequal(L, KEY, PREVIOUS)) return low;
  for (low = 0; low < high;) {
    lua_Integer middle = (low + high + 1) / 2;
    lua_settop(L, KEPT);
    lua_rawgeti(L, KEPT, middle);
    if (by_key(L, PREVIOUS, KEY)) {
      high = middle - 1;
    } else {
      low = middle;
    }
  }
  return low;
}

// Pushes the key after PREVIOUS and its value, from the kept keys.
static void look_up_next(lua_State *L) {
  lua_Integer given = push_live_key(L, TABLE, KEPT, count_keys_done(L));
  lua_pushinteger(L, given);
  lua_rawseti(L, KEPT, LAST_GIVEN);
  if (!lua_isnil(L, PREVIOUS)) return;
  lua_pushinteger(L, given);
  lua_rawseti(L, KEPT, FIRST_LIVE);
}

// A test for an empty table needs no sorting, but a loop does.
static int ordered_next(lua_State *L) {
  luaL_checktype(L, TABLE, LUA_TTABLE);
  mdi_thaw(L, TABLE);
  lua_settop(L, PREVIOUS);
  push_kept(L);
  lua_Integer scans = lua_tointeger(L, KEPT);
  if (scans >= (lua_isnil(L, PREVIOUS) ? FEW_SCANS : 1)) sort_and_keep(L);
  if (lua_istable(L, KEPT)) {
    look_up_next(L);
  } else {
    scan_for_next(L, scans);
  }
  return lua_isnil(L, -1) ? 1 : 2;
}

void mdi_order_library(lua_State *L) {
  lua_register(L, "pairs", ordered_pairs);
  lua_register(L, "next", ordered_next);
  lua_getglobal(L, "table");
  lua_pushcfunction(L, stable_sort);
  lua_setfield(L, -2, "sort");
  lua_pop(L, 1);
}
