#include "bake/recipe_line.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/hash.h"

#include <stdlib.h>
#include <string.h>

enum { MARK_DIGITS = 6, MARK_COLUMN = 44 };
static const char *const mark_starts[] = {[FROM_GUESS] = "# guess ", [FROM_OPTION] = "# option "};

// The comment that says a bake wrote this key and value. The caller frees it.
static char *make_mark(const recipe_line *self, recipe_origin origin) {
  uint64_t hash = hash_text(hash_text(EMPTY_HASH, self->key), self->value);
  return text_format("%s%0*x", mark_starts[origin], MARK_DIGITS, (unsigned)(hash & 0xFFFFFF));
}

// ---- Reading -----------------------------------------------------------------------------------

static const char *skip_blanks(const char *text) {
  return text + strspn(text, " \t");
}

// A comment's '#' has a blank on each side, so "Bone #2" is a name.
static bool starts_comment(const char *text) {
  return text[0] == '#' && (text[1] == '\0' || text[1] == ' ' || text[1] == '\t');
}

// A key ends at its '=', and a value at a comment.
static bool ends_field(const char *text, bool is_key) {
  const char *next = skip_blanks(text);
  return *next == '\0' || (is_key ? *next == '=' : next != text && starts_comment(next));
}

// NULL unless the whole field is in quotes.
static char *read_quoted(const char **cursor, bool is_key) {
  const char *next = *cursor;
  if (*next++ != '"') return NULL;
  char *field = allocate(strlen(next) + 1, 1), *end = field;
  for (; *next && *next != '"'; next++) {
    if (next[0] == '\\' && next[1] == 'x' && SDL_isxdigit(next[2]) && SDL_isxdigit(next[3])) {
      *end++ = (char)strtol((char[]){next[2], next[3], '\0'}, NULL, 16);
      next += 3;
    } else {
      if (next[0] == '\\' && (next[1] == '"' || next[1] == '\\')) next++;
      *end++ = *next;
    }
  }
  if (*next == '"' && ends_field(next + 1, is_key)) {
    *cursor = next + 1;
    return field;
  }
  free(field);
  return NULL;
}

// Leaves the cursor at the '=', the comment or the end.
static char *read_field(const char **cursor, bool is_key) {
  const char *start = skip_blanks(*cursor), *end = start;
  char *field = read_quoted(&end, is_key);
  if (!field) {
    while (!starts_comment(start) && !ends_field(end, is_key)) end++;
    field = text_slice(start, (size_t)(end - start));
  }
  *cursor = skip_blanks(end);
  return field;
}

// Returns what follows the mark, if the comment starts with one.
static const char *read_mark(recipe_line *self, const char *comment) {
  for (recipe_origin origin = FROM_GUESS; origin <= FROM_OPTION; origin++) {
    if (!text_starts_with(comment, mark_starts[origin])) continue;
    const char *digits = comment + strlen(mark_starts[origin]);
    if (strspn(digits, "0123456789abcdef") != MARK_DIGITS) continue;
    char *mark = make_mark(self, origin);
    if (text_starts_with(comment, mark)) self->origin = origin;
    free(mark);
    return skip_blanks(digits + MARK_DIGITS);
  }
  return comment;
}

bool recipe_line_read(recipe_line *self, const char *text) {
  *self = (recipe_line){.key = read_field(&text, true)};
  if (*text++ != '=' || self->key[0] == '\0') return false;
  self->value = read_field(&text, false);
  text = read_mark(self, text);
  if (*text) self->comment = text_format("%s%s", starts_comment(text) ? "" : "# ", text);
  return true;
}

void recipe_line_free(recipe_line *self) {
  free(self->key);
  free(self->value);
  free(self->comment);
  *self = (recipe_line){0};
}

// ---- Writing -----------------------------------------------------------------------------------

static bool is_printable(const char *text) {
  char *shown = text_copy(text);
  text_sanitize(shown);
  bool same = strcmp(shown, text) == 0;
  free(shown);
  return same;
}

static bool needs_quotes(const char *field, bool is_key) {
  const char *cursor = field;
  char *again = read_field(&cursor, is_key);
  bool same = strcmp(again, field) == 0;
  free(again);
  bool opens_a_quote = field[0] == '"' && !strchr(field + 1, '"');
  return !same || !field[0] || !is_printable(field) || opens_a_quote || (is_key && field[0] == '#');
}

static void write_field(buffer *text, const char *field, bool is_key) {
  if (!needs_quotes(field, is_key)) {
    buffer_print(text, "%s", field);
    return;
  }
  bool printable = is_printable(field);
  buffer_print(text, "\"");
  for (const unsigned char *byte = (const unsigned char *)field; *byte; byte++) {
    if (!printable && (*byte < ' ' || *byte > '~')) {
      buffer_print(text, "\\x%02x", *byte);
    } else {
      buffer_print(text, "%s%c", *byte == '"' || *byte == '\\' ? "\\" : "", *byte);
    }
  }
  buffer_print(text, "\"");
}

void recipe_line_write(const recipe_line *self, buffer *text) {
  size_t start = text->size;
  write_field(text, self->key, true);
  buffer_print(text, " = ");
  write_field(text, self->value, false);
  if (self->origin != FROM_USER) {
    char *mark = make_mark(self, self->origin);
    buffer_print(text, "%*s %s", SDL_max(MARK_COLUMN - (int)(text->size - start), 0), "", mark);
    free(mark);
  }
  if (self->comment) buffer_print(text, " %s", self->comment);
  buffer_print(text, "\n");
}
