#include "bindings/settings/unread_settings.h"

#include "base/path.h"
#include "sandbox/lua_tokens.h"
#include "sandbox/modules.h"
#include "sandbox/stdlib.h"

// ---- Tokens ------------------------------------------------------------------------------------

static bool is(span token, const char *word) {
  return *token.start == *word && strlen(word) == (size_t)token.length &&
         memcmp(token.start, word, strlen(word)) == 0;
}

static bool is_word(span token) {
  return is_letter(*token.start) || *token.start == '_';
}

static bool is_string(span token) {
  return token.length >= 2 && (*token.start == '"' || *token.start == '\'');
}

static span unquoted(span token) {
  return is_string(token) ? (span){token.start + 1, token.length - 2} : token;
}

// A token with its neighbours.
typedef struct window {
  span second_last, last, token, next;
} window;

static window first_window(const char *text) {
  span none = {"", 0}, first = mdi_first_token(text);
  return (window){none, none, first, next_token(first)};
}

static window next_window(window w) {
  return (window){w.last, w.token, w.next, next_token(w.next)};
}

// Whether the token is the key in `key =` or `["key"] =`.
static bool is_assigned(window w) {
  span sign = is_string(w.token) && is(w.next, "]") ? next_token(w.next) : w.next;
  return is(sign, "=") && sign.start[1] != '=';
}

static bool is_field(window w) {
  return is(w.last, ".") || is(w.last, ":");
}

// Whether the token is a variable that is gone through, or indexed by more than a string.
static bool is_searched(window w) {
  if (is(w.next, "[")) {
    span key = next_token(w.next);
    return !is_string(key) || !is(next_token(key), "]");
  }
  return is(w.last, "(") && !is(w.next, ".") &&
         (is(w.second_last, "pairs") || is(w.second_last, "next"));
}

// ---- Scanning ----------------------------------------------------------------------------------

typedef struct scan {
  lua_State *lua;
  int unread;       // on the stack: a table whose keys are the settings not yet seen to be read
  span alias;       // what the latest function that is given the settings calls them
  bool cannot_tell; // the settings are searched, or a file may be loaded later
  // Outside the stock rules. With both, the table that is searched may be the settings.
  bool passes_settings_on, searches_a_table;
} scan;

// Given `update` in `update = function(rig, input, state, s)`, notes `s`.
static void note_alias(scan *s, window w) {
  bool is_condition = is(w.token, "when") || is(w.token, "unless");
  if (!is_condition && !is(w.token, "update") && !is(w.token, "before") && !is(w.token, "enter"))
    return;
  span t = w.next;
  if (is(t, "=") && is(next_token(t), "function")) {
    t = next_token(next_token(t));
  } else if (!is(w.last, "function")) {
    return;
  }
  for (int commas = is_condition ? 2 : 3; commas > 0; commas--) {
    t = next_token(next_token(t));
    if (!is(t, ",")) return;
  }
  s->alias = next_token(t);
}

// `name` follows the word `require`.
static bool is_loaded(const sandbox *box, span name) {
  if (is(name, "(")) name = next_token(name);
  if (!is_string(name) || is(next_token(name), ".")) return false;
  span stem = unquoted(name);
  for (int i = stem.length; i-- > 0;) {
    if (stem.start[i] != '.' && stem.start[i] != '/') continue;
    stem = (span){stem.start + i + 1, stem.length - i - 1};
    break;
  }
  for (int i = 0; i < box->source_count; i++) {
    if (mdi_token_spells(mdi_stem(box->sources[i].path), stem)) return true;
  }
  return is(stem, "md25");
}

static void note_variable(scan *s, window w, bool is_stock) {
  bool is_settings = is(w.token, "settings") || mdi_token_spells(w.token, s->alias);
  bool searched = is_searched(w);
  s->cannot_tell |= is_settings && searched;
  s->cannot_tell |= is(w.token, "require") && !is_loaded(sandbox_of(s->lua), w.next);
  if (is_stock) return;
  s->searches_a_table |= searched;
  s->passes_settings_on |= is_settings && w.token.start != s->alias.start && !is(w.next, ".") &&
                           !is(w.next, "[") && !is_assigned(w);
}

static void note_read(const scan *s, span name) {
  if (name.length > MAX_STRING_BYTES) return;
  lua_pushlstring(s->lua, name.start, (size_t)name.length);
  lua_pushnil(s->lua);
  lua_rawset(s->lua, s->unread);
}

static void scan_file(scan *s, const source *file) {
  bool is_stock = mdi_is_stock_text(file);
  s->alias = (span){"", 0};
  for (window w = first_window(file->text); w.token.length > 0; w = next_window(w)) {
    if ((is_string(w.token) || is_field(w)) && !is_assigned(w)) note_read(s, unquoted(w.token));
    if (!is_word(w.token) || (is_field(w) && !is(w.token, "settings"))) continue;
    note_alias(s, w);
    note_variable(s, w, is_stock);
  }
}

// ---- Warning -----------------------------------------------------------------------------------

// The first line that gives the name a value, looking first inside `settings = {`.
static int line_of_setting(const char *text, const char *name) {
  int line = 0;
  bool in_settings = false;
  for (window w = first_window(text); w.token.length > 0; w = next_window(w)) {
    in_settings |= is(w.token, "settings") && is_assigned(w);
    if (!mdi_token_spells(w.token, whole_text(name)) || !is_assigned(w)) continue;
    if (in_settings || line == 0) line = mdi_line_of_token(text, w.token);
    if (in_settings) break;
  }
  return line;
}

// The table at `all` gives each setting's file.
static void warn(lua_State *L, int all, int unread, const char *name) {
  sandbox *box = sandbox_of(L);
  suggestion nearest = {.wanted = name};
  for (lua_pushnil(L); lua_next(L, all); lua_pop(L, 2)) {
    const char *other = lua_tostring(L, -2);
    if (lua_getfield(L, unread, other) == LUA_TNIL) mdi_suggest(&nearest, other);
  }
  lua_getfield(L, all, name);
  const source *file = &box->sources[lua_tointeger(L, -1)];
  const char *advice = "read it from update's fourth argument, or remove it";
  if (nearest.close) {
    advice = lua_pushstring(L, mdi_advise(&nearest).text);
  } else if (nearest.best) {
    advice = lua_pushfstring(L, "%s; for one that is read, %s", advice, mdi_advise(&nearest).text);
  }
  mdi_report(box->host, MD25_WARNING, (place){file->path, line_of_setting(file->text, name)},
             "nothing reads the setting \"%s\"; %s", name, advice);
}

void mdi_warn_of_unread_settings(lua_State *L) {
  const sandbox *box = sandbox_of(L);
  int all = lua_gettop(L) + 1;
  lua_rawgeti(L, LUA_REGISTRYINDEX, context_of(L)->refs.setting_sources);
  lua_newtable(L);
  scan s = {.lua = L, .unread = all + 1};
  int count = 0;
  for (lua_pushnil(L); lua_next(L, all); count++) lua_setfield(L, s.unread, lua_tostring(L, -2));
  for (int i = 0; count > 0 && i < box->source_count; i++) scan_file(&s, &box->sources[i]);
  s.cannot_tell |= s.passes_settings_on && s.searches_a_table;
  count = s.cannot_tell ? 0 : mdi_push_sorted_keys(L, s.unread);
  for (int i = 1; i <= count && i <= MAX_REPORTS; i++, lua_settop(L, s.unread + 1)) {
    lua_rawgeti(L, -1, i);
    warn(L, all, s.unread, lua_tostring(L, -1));
  }
  lua_settop(L, all - 1);
}
