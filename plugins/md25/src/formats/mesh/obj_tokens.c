#include "formats/mesh/obj_tokens.h"

// A backslash at the end of a line joins the next to it.
static bool joins_lines(const char *c) {
  return *c == '\\' && *mdi_skip_blanks(c + 1) == '\n';
}

static bool ends_word(const char *c) {
  return *c == '\0' || *c == '\n' || mdi_blank_length(c) || joins_lines(c);
}

// Within a name only a '#' by itself opens a comment, as 3ds Max writes "Material #25".
static span take_word(tokenizer *t, bool in_name) {
  const char *start = mdi_skip_blanks(t->next);
  for (; joins_lines(start); t->where.line++) start = mdi_skip_blanks(strchr(start, '\n') + 1);
  if (*start == '#' && (!in_name || ends_word(start + 1))) start += strcspn(start, "\n");
  const char *c = start;
  while (!ends_word(c)) c++;
  t->next = c;
  return (span){start, (int)(c - start)};
}

span mdi_take_obj_word(tokenizer *t) {
  return take_word(t, false);
}

span mdi_take_obj_name(tokenizer *t) {
  span name = take_word(t, true);
  while (take_word(t, true).length > 0) name.length = (int)(t->next - name.start);
  bool quoted =
      name.length >= 2 && name.start[0] == '"' &&
      memchr(name.start + 1, '"', (size_t)name.length - 1) == name.start + name.length - 1;
  return quoted ? (span){name.start + 1, name.length - 2} : name;
}

bool mdi_next_obj_statement(tokenizer *t) {
  while (mdi_take_obj_word(t).length > 0) continue;
  if (*t->next == '\0') return false;
  t->next++;
  t->where.line++;
  return true;
}
