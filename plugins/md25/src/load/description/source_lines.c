#include "load/description/source_lines.h"

#include "sandbox/lua_tokens.h"

// Each search here gives an empty token if it fails.

static bool is_any(span token, const char *signs) {
  return token.length == 1 && strchr(signs, *token.start);
}

// ---- Tables ------------------------------------------------------------------------------------

// The first `key =` or `["key"]`, from a token on.
static span find_assignment(span token, span key) {
  while (token.length > 0 && !(mdi_token_spells(token, key) && is_any(next_token(token), "=]")))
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

// An entry in the table that `brace` opens: its key, or the first token of a list's item.
static span find_entry(span brace, const value_path *path) {
  int items = 0;
  for (span t = next_token(brace); t.length > 0 && !is_any(t, "})]"); t = next_entry(t)) {
    span key = is_any(t, "[") ? next_token(t) : t;
    if (!is_any(next_token(key), "=]")) {
      if (++items == path->item) return t;
    } else if (path->key && mdi_token_spells(key, whole_text(path->key))) {
      return key;
    }
  }
  return mdi_first_token("");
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

static span find_value(const char *text, const value_path *path) {
  if (!path->outer) return find_result(text);
  span outer = find_value(text, path->outer), found = find_entry(table_of(text, outer), path);
  if (found.length > 0) return found;
  if (path->key) {
    found = find_assignment(outer, whole_text(path->key));
    if (found.length == 0) found = find_assignment(mdi_first_token(text), whole_text(path->key));
  } else if (path->part && !path->outer->part) {
    found = find_string(mdi_first_token(text), path->part);
  }
  return found.length > 0 ? found : outer;
}

int mdi_line_of_value(const char *text, const value_path *path) {
  return mdi_line_of_token(text, find_value(text, path));
}
