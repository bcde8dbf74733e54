// An actor's state, written out for people to read.
#include "bindings/bindings.h"

#include <stdio.h>
#include <string.h>

typedef struct page {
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
  luaL_checkstack(L, LUA_MINSTACK, "state nests too deep");
  if (lua_type(L, -1) == LUA_TSTRING) {
    put(p, "\"");
    put_text(p, lua_tostring(L, -1));
    put(p, "\"");
  } else if (lua_type(L, -1) == LUA_TNUMBER && !lua_isinteger(L, -1)) {
    char digits[32];
    snprintf(digits, sizeof digits, "%.6g", lua_tonumber(L, -1));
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
  const script *s = script_of(L);
  int state = s->current->state;
  lua_rawgeti(L, LUA_REGISTRYINDEX, state == LUA_NOREF ? s->state_defaults : state);
  put_entries(L, lua_touserdata(L, 1), "\n", 0);
  return 0;
}

void mdi_describe_state(script *s, actor *a, char *text, size_t capacity) {
  s->current = a;
  mdi_sandbox_call(&s->box, write_page, &(page){text, 0, capacity, false}, LOAD_BUDGET);
}
