#include "actor/inspect_state.h"

#include "actor/memory_limit.h"
#include "base/number_text.h"
#include "bindings/arguments.h"
#include "bindings/state.h"
#include "sandbox/stdlib.h"

#include <stdio.h>
#include <string.h>

// ---- One value ---------------------------------------------------------------------------------

typedef struct query {
  const actor *actor;
  const char *key;
  md25_value *value;
  bool found;
} query;

static int look_up_key(lua_State *L) {
  query *q = lua_touserdata(L, 1);
  mdi_push_state(q->actor);
  for (const char *step = q->key;; step += strcspn(step, ".") + 1) {
    if (!lua_istable(L, -1)) return 0;
    lua_pushlstring(L, step, strcspn(step, "."));
    lua_rawget(L, -2);
    lua_remove(L, -2);
    if (!strchr(step, '.')) break;
  }
  q->found = mdi_to_value(L, -1, q->value);
  return 0;
}

bool mdi_read_state(const actor *a, const char *key, md25_value *value) {
  query q = {a, key, value, false};
  return mdi_call_on_state(a->program, look_up_key, &q) && q.found;
}

// ---- All of it, as text ------------------------------------------------------------------------

typedef struct page {
  const actor *actor;
  char *text;
  size_t used, capacity;
  bool full;
} page;

// A piece that does not fit is left out whole, so no character is cut in two.
static void put(page *p, const char *piece) {
  size_t length = strlen(piece);
  p->full |= length >= p->capacity - p->used;
  if (p->full) return;
  memcpy(p->text + p->used, piece, length + 1);
  if (strcmp(piece, "\n") != 0) mdi_make_printable(p->text + p->used);
  p->used += strlen(p->text + p->used);
}

static void put_text(page *p, const char *text) {
  char start[64];
  bool cut = snprintf(start, sizeof start, "%s", text) >= (int)sizeof start;
  put(p, start);
  if (cut) put(p, "...");
}

static void put_value(lua_State *L, page *p, int depth);

// Writes the entries of the table on top. Those of a list need no keys.
static void put_entries(lua_State *L, page *p, const char *separator, int depth) {
  int table = lua_gettop(L), count = mdi_push_sorted_keys(L, table);
  for (int i = 1; i <= count && !p->full; i++, lua_settop(L, table + 1)) {
    if (i > 1) put(p, separator);
    lua_rawgeti(L, table + 1, i);
    if (!lua_isinteger(L, -1) || lua_tointeger(L, -1) != i) {
      put_text(p, mdi_push_text(L, -1));
      put(p, " = ");
      lua_pop(L, 1);
    }
    lua_rawget(L, table);
    put_value(L, p, depth + 1);
  }
}

static void put_value(lua_State *L, page *p, int depth) {
  grow_lua_stack(L);
  if (lua_type(L, -1) == LUA_TSTRING) {
    put(p, "\"");
    put_text(p, lua_tostring(L, -1));
    put(p, "\"");
  } else if (lua_type(L, -1) == LUA_TNUMBER && !lua_isinteger(L, -1)) {
    char digits[32];
    mdi_format_number(digits, sizeof digits, "%.6g", lua_tonumber(L, -1));
    put(p, digits);
  } else if (lua_istable(L, -1)) {
    put(p, "{");
    if (depth <= MAX_STATE_DEPTH) put_entries(L, p, ", ", depth);
    put(p, "}");
  } else {
    put(p, mdi_push_text(L, -1));
  }
}

static int write_page(lua_State *L) {
  page *p = lua_touserdata(L, 1);
  mdi_push_state(p->actor);
  put_entries(L, p, "\n", 0);
  return 0;
}

void mdi_describe_state(const actor *a, char *text, size_t capacity) {
  mdi_call_on_state(a->program, write_page, &(page){a, text, 0, capacity, false});
}
