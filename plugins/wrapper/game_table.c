#include "game_table.h"

#include "base/encoding.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct table_reader {
  game_table *table;
  const md25_host *host;
  const char *path;
  const char *const *kinds;
  int line;
} table_reader;

static bool fail(const table_reader *reader, const char *format, ...) {
  char text[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  mdi_make_printable(text);
  md25_message message = {sizeof message, MD25_ERROR, reader->path, reader->line, text};
  reader->host->report(reader->host->user, &message);
  return false;
}

// Ends the next word of a line in place, and moves past it. NULL at a remark or the line's end.
static char *take_word(char **cursor) {
  char *word = (char *)mdi_skip_blanks(*cursor), *end = word;
  if (*word == '\0' || *word == '#') return NULL;
  while (*end && !mdi_blank_length(end)) end++;
  *cursor = end + mdi_blank_length(end);
  *end = '\0';
  return word;
}

static bool check_kind(const table_reader *reader, const char *kind) {
  suggestion nearest = {.wanted = kind};
  for (const char *const *known = reader->kinds; *known; known++) {
    if (mdi_same_name(kind, *known)) return true;
    mdi_suggest(&nearest, *known);
  }
  if (!nearest.close)
    return fail(reader, "no line starts with \"%.60s\"; %s", kind, mdi_advise(&nearest).text);
  return fail(reader, "no line starts with \"%.60s\"; did you mean %s?", kind, nearest.best);
}

static bool read_row(const table_reader *reader, char *line) {
  table_row row = {.kind = take_word(&line), .line = reader->line};
  if (!row.kind) return true;
  if (!check_kind(reader, row.kind)) return false;
  row.key = take_word(&line);
  for (const char *value = NULL; (value = take_word(&line)) != NULL;) {
    if (row.value_count == TABLE_MAX_VALUES)
      return fail(reader, "a line has at most %d values; remove some", TABLE_MAX_VALUES);
    row.values[row.value_count++] = value;
  }
  if (row.value_count == 0)
    return fail(reader, "\"%s\" needs a name and a value after it, between spaces", row.kind);

  game_table *table = reader->table;
  table_row *rows = realloc(table->rows, ((size_t)table->row_count + 1) * sizeof *rows);
  if (!rows) return fail(reader, "out of memory");
  table->rows = rows;
  rows[table->row_count++] = row;
  return true;
}

static bool read_rows(table_reader *reader, md25_file file) {
  if (file.size > MAX_TEXT_MIB << 20)
    return fail(reader, "it is larger than the limit of %d MiB", MAX_TEXT_MIB);
  reader->table->text = malloc(decoded_capacity(file));
  if (!reader->table->text) return fail(reader, "out of memory");
  if (mdi_failed_download(file)) return fail(reader, "%s", mdi_failed_download(file));
  decoded_text decoded = mdi_decode_text(file, reader->table->text);
  reader->line = decoded.zero_line;
  if (decoded.zero_line) return fail(reader, "it has a zero byte; save it as plain text");

  for (char *line = decoded.text, *next = NULL; line; line = next) {
    next = strchr(line, '\n');
    if (next) *next++ = '\0';
    reader->line++;
    if (!read_row(reader, line)) return false;
  }
  return true;
}

bool game_table_read(game_table *table, const md25_host *host, const char *path,
                     const char *const *kinds) {
  *table = (game_table){0};
  table_reader reader = {table, host, path, kinds, 0};
  md25_file file = {0};
  if (host->read_file(host->user, path, &file) != MD25_FILE_READ)
    return fail(&reader, "cannot read it; run \"md25 pack\" again");
  bool read = read_rows(&reader, file);
  if (host->release_file) host->release_file(host->user, &file);
  if (!read) game_table_free(table);
  return read;
}

void game_table_free(game_table *table) {
  free(table->rows);
  free(table->text);
  *table = (game_table){0};
}

const table_row *game_table_find(const game_table *table, const char *kind, const char *key) {
  for (int i = table->row_count - 1; i >= 0; i--) {
    const table_row *row = &table->rows[i];
    if (mdi_same_name(row->kind, kind) && mdi_same_name(row->key, key)) return row;
  }
  return NULL;
}
