#include "load/description/source_lines.h"

#include "sandbox/lua_tokens.h"

// Each search here gives an empty token if it fails.

static bool is_any(span token, const char *signs) {
  return token.length == 1 && strchr(signs, *token.start);
}

// ---- Tables ------------------------------------------------------------------------------------

// Whether a token is the key in `key =` or `["key"] =`.
static bool is_key(span token) {
  span next = next_token(token);
  if (is_any(next, "]")) next = next_token(next);
  return is_any(next, "=") && next.start[1] != '=';
}

// The first assignment to a key, from a token on.
static span find_assignment(span token, span key) {
  while (token.length > 0 && !(mdi_token_spells(token, key) && is_key(token)))
    token = next_token(token);
  return token;
}

// The first token of the entry after this one, or else the table's closing brace.
static span next_entry(span token) {
  for (int depth = 0; token.length > 0; token = next_token(token)) {
    if (depth == 0 && is_any(token, ",;")) return next_token(token);
    depth += is_any(token, "{([") - is_any(token, "})]");
    if (depth < 0) break;
  }
  return token;
}

// An entry in the table that `brace` opens: its key, or the first token of a list's item. Of two
// entries with one key, Lua keeps the last.
static span find_entry(span brace, const value_path *path) {
  span found = mdi_first_token("");
  int items = 0;
  for (span t = next_token(brace); t.length > 0 && !is_any(t, "})]"); t = next_entry(t)) {
    span key = is_any(t, "[") ? next_token(t) : t;
    if (!is_key(key)) {
      if (++items == path->item) return t;
    } else if (path->key && mdi_token_spells(key, whole_text(path->key))) {
      found = key;
    }
  }
  return found;
}

static span value_of(span entry) {
  if (is_any(next_token(entry), "]")) entry = next_token(entry);
  return is_any(next_token(entry), "=") ? next_token(next_token(entry)) : entry;
}

// The opening brace of an entry's table, which may be given there, or by a variable's name.
static span table_of(const char *text, span entry) {
  span value = value_of(entry);
  if (!is_any(value, "{")) value = value_of(find_assignment(mdi_first_token(text), value));
  return is_any(value, "{") ? value : mdi_first_token("");
}

// ---- Paths -------------------------------------------------------------------------------------

// What follows the last `return`.
static span find_result(const char *text) {
  span result = mdi_first_token(text);
  for (span t = result; t.length > 0; t = next_token(t)) {
    if (*t.start == 'r' && mdi_token_spells(t, whole_text("return"))) result = next_token(t);
  }
  return result;
}

static span find_string(span token, const char *contents) {
  while (token.length > 0 &&
         !(strchr("\"'", *token.start) && mdi_token_spells(token, whole_text(contents))))
    token = next_token(token);
  return token;
}

// Whether an entry's value is written as the path's is.
static bool matches(span entry, const value_path *path) {
  span value = value_of(entry);
  if (path->spelling) return mdi_token_spells(value, whole_text(path->spelling));
  return path->is_number ? is_digit(*value.start) || is_any(value, "-.") : is_any(value, "{");
}

static bool is_literal(span value) {
  return value.length > 0 && (strchr("\"'{", *value.start) || is_digit(*value.start) ||
                              mdi_token_spells(value, whole_text("true")) ||
                              mdi_token_spells(value, whole_text("false")));
}

// The first assignment of the path's value to its key, from a token on.
static span find_match(span token, const value_path *path) {
  span key = whole_text(path->key), found = find_assignment(token, key);
  while (found.length > 0 && !matches(found, path)) found = find_assignment(next_token(found), key);
  return found;
}

// The opening brace of the table that a token is in. It looks back through the text, so it does not
// know a brace in a string or a remark from a real one.
static span enclosing_brace(const char *text, span token) {
  int depth = 0;
  for (const char *c = token.start; c > text;) {
    c--;
    depth += (*c == '}') - (*c == '{');
    if (depth < 0) return (span){c, 1};
  }
  return token;
}

// A part's table is known by its name, wherever the file builds it.
static span find_part(const char *text, span item, const char *part) {
  value_path name = {.key = "name", .spelling = part};
  span own_name = find_entry(table_of(text, item), &name);
  if (own_name.length > 0 && (matches(own_name, &name) || !is_literal(value_of(own_name))))
    return item;
  span named = find_match(mdi_first_token(text), &name);
  if (named.length > 0) return enclosing_brace(text, named);
  return item.length > 0 ? item : find_string(mdi_first_token(text), part);
}

// `entry` is the key's in its table, if it has one there. A later statement may have replaced that.
static span find_key(const char *text, span outer, span entry, const value_path *path) {
  if (entry.length > 0 && (matches(entry, path) || !is_literal(value_of(entry)))) return entry;
  span found = find_match(outer, path);
  if (found.length == 0) found = find_match(mdi_first_token(text), path);
  if (found.length == 0) found = entry;
  if (found.length == 0) found = find_assignment(outer, whole_text(path->key));
  return found.length > 0 ? found : find_assignment(mdi_first_token(text), whole_text(path->key));
}

static span find_value(const char *text, const value_path *path) {
  if (!path->outer) return find_result(text);
  span outer = find_value(text, path->outer), found = find_entry(table_of(text, outer), path);
  if (path->key) {
    found = find_key(text, outer, found, path);
  } else if (path->part && !path->outer->part) {
    found = find_part(text, found, path->part);
  }
  return found.length > 0 ? found : outer;
}

int mdi_line_of_value(const char *text, const value_path *path) {
  return mdi_line_of_token(text, find_value(text, path));
}
