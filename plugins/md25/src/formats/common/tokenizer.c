#include "formats/common/tokenizer.h"

#include <math.h>
#include <string.h>

words mdi_scan_words(loader *load, const char *path, md25_file file) {
  return (words){load, {path, 1}, mdi_text_of(load, path, file).text};
}

static bool opens_comment(const char *c) {
  return c[0] == '/' && (c[1] == '/' || c[1] == '*');
}

static void skip_to_word(words *w) {
  for (;;) {
    const char *c = w->next = mdi_skip_blanks(w->next), *end = c + 1;
    if (*c != '\n' && !opens_comment(c)) return;
    if (*c == '/' && c[1] == '/') end = c + strcspn(c, "\n");
    if (*c == '/' && c[1] == '*') {
      end = strstr(c + 2, "*/");
      end = end ? end + 2 : c + strlen(c);
    }
    for (; w->next < end; w->next++) w->where.line += *w->next == '\n';
  }
}

static bool ends_word(const char *c) {
  if (*c > '/' && *c < '{') return false; // most of a shader script, which can run to megabytes
  return *c == '\0' || *c == '\n' || *c == '{' || *c == '}' || mdi_blank_length(c) ||
         opens_comment(c);
}

bool mdi_next_word(words *w, span *word) {
  skip_to_word(w);
  const char *start = w->next, *c = start;
  if (*start == '"') {
    *word = (span){start + 1, (int)strcspn(start + 1, "\"\n")};
    c = word->start + word->length;
    w->next = c + (*c == '"');
    return true;
  }
  while (!ends_word(c)) c++;
  w->next = c + (c == start && *c != '\0');
  *word = (span){start, (int)(w->next - start)};
  return word->length > 0;
}

// It looks no further than the line, or each line with an open comment would cost the whole file.
static bool has_word_on_line(const char *c) {
  for (c = mdi_skip_blanks(c); c[0] == '/' && c[1] == '*'; c = mdi_skip_blanks(c + 2)) {
    for (c += 2; c[0] != '*' || c[1] != '/'; c++) {
      if (*c == '\0' || *c == '\n') return false;
    }
  }
  return *c != '\0' && *c != '\n' && !opens_comment(c);
}

bool mdi_next_on_line(words *w, span *word) {
  return has_word_on_line(w->next) && mdi_next_word(w, word);
}

double mdi_word_as_number(const words *w, span word, const char *what, const char *row) {
  double value;
  if (word.length > 0 && mdi_scan_number(word, &value) == word.length && fabs(value) < 1e9)
    return value;
  mdi_fail(w->load, w->where, "the %s, \"%.*s\", is not a number that will do; write %s", what,
           QUOTED(word), row);
}

double mdi_take_number(words *w, const char *what, const char *row) {
  span word;
  if (!mdi_next_on_line(w, &word))
    mdi_fail(w->load, w->where, "the %s is missing; write %s", what, row);
  return mdi_word_as_number(w, word, what, row);
}
