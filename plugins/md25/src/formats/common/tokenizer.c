#include "formats/common/tokenizer.h"

#include <math.h>
#include <string.h>

tokenizer mdi_tokenize(loader *load, const char *path, md25_file file) {
  return (tokenizer){load, {path, 1}, mdi_text_of(load, path, file).text};
}

static void skip_to_token(tokenizer *t) {
  for (;;) {
    const char *c = t->next = mdi_skip_blanks(t->next), *end = c + 1;
    if (*c != '\n' && !opens_comment(c)) return;
    if (*c == '/' && c[1] == '/') end = c + strcspn(c, "\n");
    if (*c == '/' && c[1] == '*') {
      end = strstr(c + 2, "*/");
      end = end ? end + 2 : c + strlen(c);
    }
    for (; t->next < end; t->next++) t->where.line += *t->next == '\n';
  }
}

static bool ends_token(const char *c) {
  if (*c > '/' && *c < '{') return false; // most of a shader script, which can run to megabytes
  return *c == '\0' || *c == '\n' || *c == '{' || *c == '}' || mdi_blank_length(c) ||
         opens_comment(c);
}

bool mdi_next_token(tokenizer *t, span *token) {
  skip_to_token(t);
  const char *start = t->next, *c = start;
  if (*start == '"') {
    *token = (span){start + 1, (int)strcspn(start + 1, "\"\n")};
    c = token->start + token->length;
    t->next = c + (*c == '"');
    return true;
  }
  while (!ends_token(c)) c++;
  t->next = c + (c == start && *c != '\0');
  *token = (span){start, (int)(t->next - start)};
  return token->length > 0;
}

// Stops at the end of the line, or each line with an unclosed comment would scan the whole file.
static bool has_token_on_line(const char *c) {
  for (c = mdi_skip_blanks(c); c[0] == '/' && c[1] == '*'; c = mdi_skip_blanks(c + 2)) {
    for (c += 2; c[0] != '*' || c[1] != '/'; c++) {
      if (*c == '\0' || *c == '\n') return false;
    }
  }
  return *c != '\0' && *c != '\n' && !opens_comment(c);
}

bool mdi_next_on_line(tokenizer *t, span *token) {
  return has_token_on_line(t->next) && mdi_next_token(t, token);
}

double mdi_token_as_number(const tokenizer *t, span token, const char *what, const char *row) {
  double value;
  if (token.length > 0 && mdi_scan_number(token, &value) == token.length && fabs(value) < 1e9)
    return value;
  mdi_fail(t->load, t->where, "the %s, \"%.*s\", is not a number that will do; write %s", what,
           QUOTED(token), row);
}

double mdi_take_number(tokenizer *t, const char *what, const char *row) {
  span token;
  if (!mdi_next_on_line(t, &token))
    mdi_fail(t->load, t->where, "the %s is missing; write %s", what, row);
  return mdi_token_as_number(t, token, what, row);
}
