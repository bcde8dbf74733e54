#include "save/savable_state.h"

#include "actor/memory_limit.h"
#include "sandbox/lua_tokens.h"
#include "sandbox/modules.h"
#include "sandbox/stdlib.h"
#include "save/saved_state.h"

enum { BYTES_A_TICK = 4096 };

// The line that reaches inside `.key`, if there is just one; 0 otherwise.
static int only_line_inside(const char *text, span key) {
  int line = 0;
  for (span token = mdi_first_token(text); token.length > 0; token = next_token(token)) {
    span name = next_token(token), after = next_token(name);
    if (*token.start != '.' || !mdi_token_spells(name, key) || !strchr("[.,", *after.start))
      continue;
    int found = mdi_line_of_token(text, name);
    if (line && found != line) return 0;
    line = found;
  }
  return line;
}

// No write is seen as it happens, so this is the likely line, or else the first to name the key.
static place place_of_key(const sandbox *box, const char *key) {
  for (int i = 0; i < box->source_count; i++) {
    if (mdi_is_stock_text(&box->sources[i])) continue;
    place first = mdi_place_of_word(box, i, key);
    int inside = only_line_inside(box->sources[i].text, whole_text(key));
    if (first.line) return (place){first.file, inside ? inside : first.line};
  }
  return box->subject;
}

// Its arguments are a stream that only counts, and a table.
static int try_saving(lua_State *L) {
  mdi_save_table(L, lua_touserdata(L, 1));
  return 0;
}

// Each key is tried alone, so that every one at fault is named.
static int try_each_key(lua_State *L) {
  enum { ACTOR = 1, STATE, KEYS, KEY };
  const actor *a = lua_touserdata(L, ACTOR);
  sandbox *box = sandbox_of(L);
  byte_stream counted = {0};
  mdi_push_state(a);
  for (int i = 1, count = mdi_push_sorted_keys(L, STATE); i <= count; i++, lua_settop(L, KEYS)) {
    lua_rawgeti(L, KEYS, i);
    lua_pushcfunction(L, try_saving);
    lua_pushlightuserdata(L, &counted);
    lua_newtable(L);
    lua_pushvalue(L, KEY);
    lua_pushvalue(L, KEY);
    lua_rawget(L, STATE);
    lua_rawset(L, -3);
    if (lua_pcall(L, 2, 0, 0) != LUA_ERRRUN) continue;
    const char *fault = lua_tostring(L, -1);
    mdi_report_once(box, MD25_WARNING, place_of_key(box, mdi_push_text(L, KEY)), fault);
    counted.used += (size_t)60 * BYTES_A_TICK; // finding the line is slow too
  }
  a->program->ticks_to_save_check = (int)(counted.used / BYTES_A_TICK);
  return 0;
}

void mdi_check_savable(const actor *a) {
  if (!a->halted) mdi_call_on_state(a->program, try_each_key, (void *)a);
}

void mdi_watch_savable(const actor *a) {
  if (a->program->ticks_to_save_check-- <= 0) mdi_check_savable(a);
}
