#include "bindings/extends.h"

#include "sandbox/stdlib.h"

enum { MAX_DEPTH = 16, MAX_RULE_SETS = 256 };

typedef struct walk {
  lua_State *lua;
  rule_order order;
  int list, listed; // on the stack: the list so far, and a table with its items as keys
} walk;

// Pushes a list of the rules that those at `rules` extend, and returns how many there are.
static int push_bases(lua_State *L, int rules) {
  lua_pushliteral(L, "extends");
  bool extends = lua_rawget(L, rules) == LUA_TTABLE;
  int bases = lua_gettop(L), count = 0;
  if (!extends) return 0;
  // A list has only numbers as keys. Counting them finds a hole too.
  bool has_names = false;
  for (lua_pushnil(L); lua_next(L, bases); lua_pop(L, 1), count++)
    has_names |= !lua_isinteger(L, -2);
  mdi_charge(L, count);
  if (!has_names) return count;
  lua_createtable(L, 1, 0);
  lua_insert(L, bases);
  lua_rawseti(L, bases, 1);
  return 1;
}

// Lists the rules on top of the stack after their bases, and pops them.
static void visit(const walk *w, int depth) {
  lua_State *L = w->lua;
  int rules = lua_gettop(L);
  grow_lua_stack(L);
  lua_pushvalue(L, rules);
  if (lua_rawget(L, w->listed) != LUA_TNIL) {
    lua_settop(L, rules - 1);
    return;
  }
  if (depth > MAX_DEPTH)
    mdi_raise(L, "the rules extend themselves, or over %d others; check each extends", MAX_DEPTH);
  int count = push_bases(L, rules);
  for (int i = 1; i <= count; i++) {
    int item = w->order == BASES_FIRST ? i : count + 1 - i; // BASES_LAST is reversed at the end
    if (lua_rawgeti(L, -1, item) != LUA_TTABLE) {
      mdi_blame(L, mdi_origin_of_table(L, -2));
      mdi_raise(L, "item %d of extends must be rules, not %s; write require \"player\"", item,
                luaL_typename(L, -1));
    }
    visit(w, depth + 1);
  }
  lua_settop(L, rules);
  lua_Integer listed = (lua_Integer)lua_rawlen(L, w->list);
  if (listed == MAX_RULE_SETS)
    mdi_raise(L, "over the limit of %d sets of rules; extend fewer", MAX_RULE_SETS);
  lua_pushvalue(L, rules);
  lua_rawseti(L, w->list, listed + 1);
  lua_pushboolean(L, true);
  lua_rawset(L, w->listed);
}

static void reverse(lua_State *L, int list) {
  for (lua_Integer low = 1, high = (lua_Integer)lua_rawlen(L, list); low < high; low++, high--) {
    lua_rawgeti(L, list, low);
    lua_rawgeti(L, list, high);
    lua_rawseti(L, list, low);
    lua_rawseti(L, list, high);
  }
}

void mdi_push_rule_sets(lua_State *L, int index, rule_order order) {
  walk w = {L, order, lua_gettop(L) + 1, lua_gettop(L) + 2};
  lua_newtable(L);
  lua_newtable(L);
  lua_pushvalue(L, index);
  visit(&w, 0);
  lua_pop(L, 1);
  if (order == BASES_LAST) reverse(L, w.list);
}
