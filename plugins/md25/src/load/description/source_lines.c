#include "load/description/source_lines.h"

#include "base/text.h"

// ---- Lua's tokens ------------------------------------------------------------------------------
// A token is a span. At the end of the text it is empty, and so is every search that fails.

// What follows a string like [[this]] or [=[this]=]. `c` itself if none starts there.
static const char *skip_long_string(const char *c) {
  size_t level = *c == '[' ? strspn(c + 1, "=") : 0;
  if (*c != '[' || c[level + 1] != '[') return c;
  for (c += level + 2; *c; c++) {
    if (*c == ']' && strspn(c + 1, "=") == level && c[level + 1] == ']') return c + level + 2;
  }
  return c;
}

static const char *skip_blanks_and_comments(const char *c) {
  for (c += strspn(c, " \t\n"); c[0] == '-' && c[1] == '-'; c += strspn(c, " \t\n")) {
    const char *end = skip_long_string(c + 2);
    c = end > c + 2 ? end : c + strcspn(c, "\n");
  }
  return c;
}

static span first_token(const char *text) {
  const char *start = skip_blanks_and_comments(text), *end = skip_long_string(start);
  if (*start == '"' || *start == '\'') {
    for (end++; *end && *end != *start; end++) end += end[0] == '\\' && end[1];
  } else if (end == start) {
    while (is_letter(*end) || is_digit(*end) || *end == '_') end++;
  }
  if (*end && (end == start || *start == '"' || *start == '\'')) end++;
  return (span){start, (int)(end - start)};
}

static span next(span token) {
  return first_token(token.start + token.length);
}

static bool is_any(span token, const char *signs) {
  return token.length == 1 && strchr(signs, *token.start);
}

// Whether a token is this name, bare or in quotes.
static bool spells(span token, span name) {
  int quoted = *token.start == '"' || *token.start == '\'';
  return token.length == name.length + 2 * quoted &&
         memcmp(token.start + quoted, name.start, (size_t)name.length) == 0;
}

// ---- Tables ------------------------------------------------------------------------------------

// The first `key =` or `["key"]`, from a token on.
static span find_assignment(span token, span key) {
  while (token.length > 0 && !(spells(token, key) && is_any(next(token), "=]")))
    token = next(token);
  return token;
}

// The first token of the entry after this one, or else the table's closing brace.
static span next_entry(span token) {
  for (int depth = 0; token.length > 0; token = next(token)) {
    if (depth == 0 && is_any(token, ",;")) return next(token);
    depth += is_any(token, "{([") - is_any(token, "})]");
    if (depth < 0) break;
  }
  return token;
}

// An entry in the table that `brace` opens: its key, or the first token of a list's item.
static span find_entry(span brace, const value_path *path) {
  int items = 0;
  for (span t = next(brace); t.length > 0 && !is_any(t, "})]"); t = next_entry(t)) {
    span key = is_any(t, "[") ? next(t) : t;
    if (!is_any(next(key), "=]")) {
      if (++items == path->item) return t;
    } else if (path->key && spells(key, whole_text(path->key))) {
      return key;
    }
  }
  return first_token("");
}

static span value_of(span entry) {
  if (is_any(next(entry), "]")) entry = next(entry);
  return is_any(next(entry), "=") ? next(next(entry)) : entry;
}

// The opening brace of an entry's table, which may be given there, or by a variable's name.
static span table_of(const char *text, span entry) {
  span value = value_of(entry);
  if (!is_any(value, "{")) value = value_of(find_assignment(first_token(text), value));
  return is_any(value, "{") ? value : first_token("");
}

// ---- Paths -------------------------------------------------------------------------------------

// What follows the last `return`.
static span find_result(const char *text) {
  span result = first_token(text);
  for (span t = result; t.length > 0; t = next(t)) {
    if (*t.start == 'r' && spells(t, whole_text("return"))) result = next(t);
  }
  return result;
}

static span find_string(span token, const char *contents) {
  while (token.length > 0 && !(strchr("\"'", *token.start) && spells(token, whole_text(contents))))
    token = next(token);
  return token;
}

static span find_value(const char *text, const value_path *path) {
  if (!path->outer) return find_result(text);
  span outer = find_value(text, path->outer), found = find_entry(table_of(text, outer), path);
  if (found.length > 0) return found;
  if (path->key) {
    found = find_assignment(outer, whole_text(path->key));
    if (found.length == 0) found = find_assignment(first_token(text), whole_text(path->key));
  } else if (path->part && !path->outer->part) {
    found = find_string(first_token(text), path->part);
  }
  return found.length > 0 ? found : outer;
}

int mdi_line_of_value(const char *text, const value_path *path) {
  int line = 1;
  for (const char *c = text, *end = find_value(text, path).start; c < end; c++) line += *c == '\n';
  return line;
}
