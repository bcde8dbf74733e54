#include "sandbox/upvalue_check.h"

#include "base/hash.h"
#include "sandbox/stdlib.h"

#include <stdio.h>

// Rules that share more values than this never sleep, since checking would cost more than it saves.
enum { LARGEST_CHECK = 4096 };

// A table's contents, or one upvalue of a function.
typedef struct checked_item {
  const char *name; // of the variable that leads to it, owned by Lua; NULL once warned of
  int source_index;
  int upvalue; // 0 for a table
  uint64_t hash;
} checked_item;

uint64_t mdi_hash_identity(lua_State *L, int index) {
  int type = lua_type(L, index);
  uint64_t bits = 0;
  if (type == LUA_TBOOLEAN) {
    bits = (uint64_t)lua_toboolean(L, index);
  } else if (type != LUA_TNUMBER) {
    bits = (uintptr_t)lua_topointer(L, index);
  } else if (lua_isinteger(L, index)) {
    bits = scramble((uint64_t)lua_tointeger(L, index));
  } else {
    memcpy(&bits, &(double){lua_tonumber(L, index)}, sizeof bits);
  }
  return scramble(bits + (uint64_t)type * GOLDEN_GAMMA);
}

// Hashes an item whose table or function is on top, and pops that. Allocates nothing.
// Adds how many values it read to `values_seen`.
static uint64_t hash_item(lua_State *L, const checked_item *item, int *values_seen) {
  uint64_t hash = 0;
  *values_seen += 1;
  if (item->upvalue > 0) {
    lua_getupvalue(L, -1, item->upvalue);
    hash = mdi_hash_identity(L, -1);
    lua_pop(L, 1);
  } else {
    if (lua_getmetatable(L, -1)) {
      hash = mdi_hash_identity(L, -1);
      lua_pop(L, 1);
    }
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1), *values_seen += 1) {
      hash += scramble(mdi_hash_identity(L, -2) + 3 * mdi_hash_identity(L, -1));
    }
  }
  lua_pop(L, 1);
  return hash;
}

// ---- Gathering ---------------------------------------------------------------------------------

typedef struct gatherer {
  lua_State *lua;
  upvalue_check *into;
  int values, seen; // tables on the stack
} gatherer;

// Pops a key, and returns whether this is the first time that it has come up.
static bool first_sight(const gatherer *g) {
  lua_State *L = g->lua;
  lua_pushvalue(L, -1);
  bool first = lua_rawget(L, g->seen) == LUA_TNIL;
  lua_pop(L, 1);
  lua_pushboolean(L, true);
  lua_rawset(L, g->seen);
  return first;
}

static void add_item(const gatherer *g, int value, checked_item item) {
  upvalue_check *check = g->into;
  checked_item *items =
      mdi_grow(sandbox_of(g->lua)->host, check->items, check->count, &check->capacity, sizeof item);
  if (!items) mdi_raise(g->lua, "out of memory");
  check->items = items;
  lua_pushvalue(g->lua, value);
  item.hash = hash_item(g->lua, &item, &check->size);
  lua_pushvalue(g->lua, value);
  lua_rawseti(g->lua, g->values, check->count + 1);
  check->items[check->count++] = item;
}

// Adds the items for the value on top, and pops it. `holder` is the item that it was found in.
static void gather(const gatherer *g, checked_item holder) {
  lua_State *L = g->lua;
  int value = lua_gettop(L);
  if (lua_istable(L, value)) {
    lua_pushvalue(L, value);
    if (first_sight(g)) add_item(g, value, (checked_item){holder.name, holder.source_index, 0, 0});
  } else if (lua_iscfunction(L, value)) {
    // An iterator, such as gmatch or pairs gives, keeps its place in a userdata or a number.
    for (int n = 1; lua_getupvalue(L, value, n); n++, lua_settop(L, value))
      g->into->untrusted |= lua_isuserdata(L, -1) || lua_type(L, -1) == LUA_TNUMBER;
  } else if (lua_isfunction(L, value)) {
    int origin = mdi_function_source(L, value);
    const char *name;
    for (int n = 1; (name = lua_getupvalue(L, value, n)); n++, lua_settop(L, value)) {
      lua_pushlightuserdata(L, lua_upvalueid(L, value, n));
      if (first_sight(g)) add_item(g, value, (checked_item){name, origin, n, 0});
    }
  }
  lua_settop(L, value - 1);
}

static void gather_contents(const gatherer *g, int table, checked_item holder) {
  for (lua_pushnil(g->lua); lua_next(g->lua, table);) {
    gather(g, holder);
    lua_pushvalue(g->lua, -1);
    gather(g, holder);
  }
  if (lua_getmetatable(g->lua, table)) gather(g, holder);
}

void mdi_upvalue_check_begin(lua_State *L, upvalue_check *check) {
  int functions = lua_gettop(L);
  check->require_count = sandbox_of(L)->require_count;
  lua_newtable(L);
  lua_newtable(L);
  check->newest_shared = mdi_creation_order(L, -1);
  gatherer g = {L, check, functions + 1, functions + 2};
  gather_contents(&g, functions, (checked_item){.name = ""});
  for (int i = 0; i < check->count; i++, lua_settop(L, g.seen)) {
    checked_item item = check->items[i];
    lua_rawgeti(L, g.values, i + 1);
    if (item.upvalue == 0) gather_contents(&g, lua_gettop(L), item);
    if (item.upvalue > 0 && lua_getupvalue(L, -1, item.upvalue)) gather(&g, item);
  }
  lua_pop(L, 1);
  check->untrusted |= check->size > LARGEST_CHECK;
  check->values = luaL_ref(L, LUA_REGISTRYINDEX);
  lua_pop(L, 1);
}

// ---- Checking ----------------------------------------------------------------------------------

static void report_change(sandbox *box, const checked_item *item) {
  char text[MAX_MESSAGE];
  snprintf(text, sizeof text,
           "the module-level variable \"%.60s\" changes as the rules run, and every actor shares "
           "it; keep what changes in state",
           item->name);
  mdi_report_once(box, MD25_WARNING, mdi_place_of_word(box, item->source_index, item->name), text);
}

static void check_items(sandbox *box, upvalue_check *check) {
  lua_State *L = box->lua;
  check->size = 0;
  lua_rawgeti(L, LUA_REGISTRYINDEX, check->values);
  for (int i = 0; i < check->count; i++) {
    checked_item *item = &check->items[i];
    if (!item->name) continue;
    lua_rawgeti(L, -1, i + 1);
    if (hash_item(L, item, &check->size) == item->hash) continue;
    report_change(box, item);
    item->name = NULL;
    check->untrusted = true;
  }
  lua_pop(L, 1);
}

static void verify(sandbox *box, upvalue_check *check) {
  if (mdi_oldest_written(box->lua) <= check->newest_shared) check_items(box, check);
  check->untrusted |= box->require_count > check->require_count;
  check->verified = !check->untrusted;
  check->rules_ran = false;
  check->skipped_size = 0;
}

bool mdi_upvalues_unchanged(sandbox *box, upvalue_check *check) {
  if (!check->verified && !check->untrusted) verify(box, check);
  return check->verified;
}

// A large check runs only every few steps, so that on average a step reads LARGEST_CHECK values.
void mdi_warn_of_changed_upvalues(sandbox *box, upvalue_check *check) {
  if (!check->rules_ran) return;
  check->skipped_size += LARGEST_CHECK;
  if (check->skipped_size >= check->size) verify(box, check);
}
