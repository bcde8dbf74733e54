#include "trace/saved_table.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/input_file.h"

#include <stdlib.h>
#include <string.h>

// Byte order marks and no-break spaces become spaces, and a typeset minus a plain one.
static void simplify(char *text) {
  for (const char *from = text, *start = from; *from; start = from) {
    uint32_t code = text_next(&from);
    if (code == 0xFEFF || code == 0xA0 || code == 0x1A || code == 0x2212) {
      *text++ = code == 0x2212 ? '-' : ' ';
    } else {
      while (start < from) *text++ = *start++;
    }
  }
  *text = '\0';
}

// Passes over remarks, and lines with nothing in any field. NULL at the end.
static const char *next_line(saved_table *self) {
  while (*self->next) {
    char *line = self->next, *end = line + strcspn(line, "\n");
    self->next = end + (*end != '\0');
    self->line++;
    *end = '\0';
    const char *first = line + strspn(line, " \t,;\"");
    if (*first && *first != '#' && !text_starts_with(first, "//")) return line;
  }
  return NULL;
}

// Copies a quoted field, in which "" stands for one quote. Returns the text after the closing
// quote, or NULL if there is none.
static const char *unquote(const char *from, char *to) {
  for (from++; *from; *to++ = *from++) {
    if (*from == '"' && *++from != '"') return from;
  }
  return NULL;
}

static int count_words(const char *text) {
  int words = 0;
  for (; *text; text++) words += text[0] != ' ' && (text[1] == ' ' || text[1] == '\0');
  return words;
}

static const char *skip_words(const char *text, int words) {
  for (; words > 0; words--) {
    text += strspn(text, " \t");
    text += strcspn(text, " \t");
  }
  return text;
}

// Returns what follows the field and its separator.
static const char *take_field(const char *text, char separator, int words, row *to) {
  const char ends[] = {separator, '\0'};
  text += strspn(text, separator == '\t' ? " " : " \t");
  char *field = allocate(strlen(text) + 1, 1);
  const char *end = *text == '"' ? unquote(text, field) : NULL;
  if (!end || (*end && *end != separator)) {
    end = separator == ' ' ? skip_words(text, words) : text + strcspn(text, ends);
    size_t length = (size_t)(end - text);
    while (length > 0 && strchr(" \t", text[length - 1])) length--;
    memcpy(field, text, length);
    field[length] = '\0';
  }
  row_add(to, field);
  free(field);
  return end + (*end != '\0');
}

static bool take_header(saved_table *self, const char *line) {
  for (const char *separator = "\t;,| "; *separator; separator++) {
    self->separator = *separator;
    for (const char *rest = line; rest[strspn(rest, " \t")] && self->header.count < MOST_FIELDS;) {
      rest = take_field(rest, *separator, 1, &self->header);
    }
    if (row_find(&self->header, "time") >= 0 && row_find(&self->header, "part") >= 0) return true;
    row_clear(&self->header);
  }
  return false;
}

bool saved_table_open(saved_table *self, const char *file, const char *bytes, size_t size) {
  *self = (saved_table){.text = input_file_text(bytes, size)};
  if (!self->text) return FAIL(file, 0, "this is not a text file, so it is not a trace");
  simplify(self->text);
  self->next = self->text;
  for (const char *line; (line = next_line(self));) {
    if (take_header(self, line)) return true;
  }
  return FAIL(file, 0, "no line names the columns time and part; save it from \"md25 trace\"");
}

void saved_table_close(saved_table *self) {
  row_clear(&self->header);
  free(self->text);
}

// Whether the next field is `name`, exactly and bare, as older traces have every name.
static bool starts_with_bare(const char *text, const char *name) {
  size_t length = strlen(name);
  return strncmp(text, name, length) == 0 && strchr("\t", text[length]);
}

// Adds `expected` if the field spells it in any way, and otherwise the field as it is.
static const char *take_expected(const char *text, char separator, int words, const char *expected,
                                 row *to) {
  char *plain = text_copy(expected);
  simplify(plain);
  bool bare = separator == '\t' && starts_with_bare(text, plain);
  const char *rest = take_field(text, separator, words, to);
  char **field = &to->fields[to->count - 1];
  if (bare || strcmp(*field, plain) == 0 || (**field == '\'' && strcmp(*field + 1, plain) == 0)) {
    free(*field);
    *field = text_copy(expected);
  }
  if (bare) rest = text + strlen(plain) + (text[strlen(plain)] != '\0');
  free(plain);
  return rest;
}

bool saved_table_read(saved_table *self, const row *like, row *result) {
  const char *rest = next_line(self);
  if (!rest) return false;
  for (int i = 0; i < self->header.count; i++) {
    const char *expected = i < like->count ? like->fields[i] : "?";
    int words = count_words(i == self->header.count - 1 ? rest : expected);
    rest = take_expected(rest, self->separator, words, expected, result);
  }
  return true;
}
