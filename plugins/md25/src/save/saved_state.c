#include "save/saved_state.h"

#include "bindings/state.h"
#include "sandbox/stdlib.h"

#include <math.h>
#include <string.h>

// Saves hold these numbers, so they never change.
typedef enum tag {
  TAG_END,
  TAG_FALSE,
  TAG_TRUE,
  TAG_INTEGER,
  TAG_FLOAT,
  TAG_STRING,
  TAG_TABLE,
  TAG_SAME_TABLE // one that has come before, by its number
} tag;

// A save is smaller than its state, unless that has one long string in very many places.
enum { MAX_SAVE_MIB = 256 };

typedef struct walk {
  lua_State *lua;
  byte_stream *bytes;
  int tables;      // on the stack: each table's number while saving, and the reverse otherwise
  int table_count; // so far, not counting the outermost
  int key;         // on the stack: which of the state's keys is being saved
} walk;

static walk begin_walk(lua_State *L, byte_stream *bytes) {
  lua_newtable(L);
  return (walk){L, bytes, lua_gettop(L), 0, 0};
}

// ---- Saving ------------------------------------------------------------------------------------

static void save_entries(walk *w, int table, int depth);

static void save_tag(const walk *w, tag which) {
  mdi_stream_unsigned(w->bytes, which, 1);
}

static _Noreturn void refuse(const walk *w, const char *what) {
  mdi_raise(w->lua, "cannot save state.%s, which holds %s; keep to plain data",
            mdi_push_text(w->lua, w->key), what);
}

static void save_table(walk *w, int table, int depth) {
  lua_State *L = w->lua;
  if (lua_getmetatable(L, table)) refuse(w, "a table with a metatable");
  lua_pushvalue(L, table);
  if (lua_rawget(L, w->tables) != LUA_TNIL) {
    save_tag(w, TAG_SAME_TABLE);
    mdi_stream_int(w->bytes, (int)lua_tointeger(L, -1));
    return;
  }
  if (depth > MAX_STATE_DEPTH)
    refuse(w, lua_pushfstring(L, "tables that nest over %d deep", MAX_STATE_DEPTH));
  lua_pushvalue(L, table);
  lua_pushinteger(L, ++w->table_count);
  lua_rawset(L, w->tables);
  save_tag(w, TAG_TABLE);
  save_entries(w, table, depth);
}

static void save_value(walk *w, int index, int depth) {
  lua_State *L = w->lua;
  int type = lua_type(L, index);
  if (w->bytes->used > (size_t)MAX_SAVE_MIB << 20) {
    mdi_raise(
        L, "cannot save state.%s, as the save would be over the limit of %d MiB; keep less in it",
        mdi_push_text(L, w->key), MAX_SAVE_MIB);
  }
  if (type == LUA_TBOOLEAN) {
    save_tag(w, lua_toboolean(L, index) ? TAG_TRUE : TAG_FALSE);
  } else if (lua_isinteger(L, index)) {
    save_tag(w, TAG_INTEGER);
    mdi_stream_unsigned(w->bytes, (uint64_t)lua_tointeger(L, index), 8);
  } else if (type == LUA_TNUMBER) {
    save_tag(w, TAG_FLOAT);
    mdi_stream_double(w->bytes, lua_tonumber(L, index));
  } else if (type == LUA_TSTRING) {
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    save_tag(w, TAG_STRING);
    mdi_stream_unsigned(w->bytes, length, 4);
    mdi_stream_bytes(w->bytes, text, length);
  } else if (type == LUA_TTABLE) {
    save_table(w, index, depth);
  } else {
    refuse(w, type == LUA_TFUNCTION ? "a function" : "a part, an event or the like");
  }
}

// In order of key, so that equal states give equal bytes.
static void save_entries(walk *w, int table, int depth) {
  lua_State *L = w->lua;
  grow_lua_stack(L);
  int count = mdi_push_sorted_keys(L, table), keys = lua_gettop(L);
  if (depth == 0) w->key = keys + 1;
  for (int i = 1; i <= count; i++, lua_settop(L, keys)) {
    if (lua_rawgeti(L, keys, i) == LUA_TTABLE) refuse(w, "a table as a key");
    lua_pushvalue(L, -1);
    lua_rawget(L, table);
    save_value(w, keys + 1, depth + 1);
    save_value(w, keys + 2, depth + 1);
  }
  save_tag(w, TAG_END);
}

void mdi_save_table(lua_State *L, byte_stream *to) {
  int table = lua_gettop(L);
  walk w = begin_walk(L, to);
  save_entries(&w, table, 0);
  lua_settop(L, table - 1);
}

// ---- Restoring ---------------------------------------------------------------------------------

static void restore_entries(walk *w, int depth);

static void push_integer(const walk *w) {
  uint64_t bits = mdi_stream_unsigned(w->bytes, 0, 8);
  int64_t value;
  memcpy(&value, &bits, sizeof value);
  lua_pushinteger(w->lua, value);
}

static void push_string(const walk *w) {
  size_t length = (size_t)mdi_stream_unsigned(w->bytes, 0, 4);
  const char *text = mdi_stream_bytes(w->bytes, NULL, length);
  lua_pushlstring(w->lua, text, text ? length : 0);
}

static void push_table(walk *w, int depth) {
  expect(w->bytes, depth <= MAX_STATE_DEPTH);
  lua_newtable(w->lua);
  lua_pushvalue(w->lua, -1);
  lua_rawseti(w->lua, w->tables, ++w->table_count);
  restore_entries(w, depth);
}

// Pushes nil at the end of a table. Returns the type.
static int push_value(walk *w, int depth) {
  lua_State *L = w->lua;
  uint64_t which = mdi_stream_unsigned(w->bytes, 0, 1);
  switch (which) {
  case TAG_FALSE:
  case TAG_TRUE:
    lua_pushboolean(L, which == TAG_TRUE);
    break;
  case TAG_INTEGER:
    push_integer(w);
    break;
  case TAG_FLOAT:
    lua_pushnumber(L, mdi_stream_double(w->bytes, 0));
    break;
  case TAG_STRING:
    push_string(w);
    break;
  case TAG_TABLE:
    push_table(w, depth);
    break;
  case TAG_SAME_TABLE:
    lua_rawgeti(L, w->tables, mdi_stream_int(w->bytes, 0));
    break;
  default:
    lua_pushnil(L);
  }
  expect(w->bytes, which == TAG_END || !lua_isnil(L, -1));
  return lua_type(L, -1);
}

// Fills the table on top.
static void restore_entries(walk *w, int depth) {
  lua_State *L = w->lua;
  int table = lua_gettop(L);
  grow_lua_stack(L);
  while (!w->bytes->damaged && push_value(w, depth + 1) != LUA_TNIL) {
    bool is_nan = lua_type(L, -1) == LUA_TNUMBER && isnan(lua_tonumber(L, -1));
    expect(w->bytes, !lua_istable(L, -1) && !is_nan);
    expect(w->bytes, push_value(w, depth + 1) != LUA_TNIL);
    if (!w->bytes->damaged) lua_rawset(L, table);
  }
  lua_settop(L, table);
}

void mdi_push_saved_table(lua_State *L, byte_stream *from) {
  walk w = begin_walk(L, from);
  lua_newtable(L);
  restore_entries(&w, 0);
  lua_remove(L, w.tables);
}
