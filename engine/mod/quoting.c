#include "mod/quoting.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

bool quoting_is_plain(const char *text) {
  for (const char *c = text; *c; c++) {
    if (!SDL_isalnum((unsigned char)*c) && *c != '_') return false;
  }
  return *text && !SDL_isdigit((unsigned char)*text);
}

static bool needs_escape(const char *character, size_t length) {
  char *shown = text_slice(character, length);
  text_sanitize(shown);
  bool needs = strncmp(shown, character, length) != 0 || strchr("\"\\#", *character);
  free(shown);
  return needs;
}

char *quoting_format(const char *text) {
  char *quoted = allocate(4 * strlen(text) + 3, 1), *end = quoted;
  *end++ = '"';
  for (const char *start = text; *text;) {
    text_next(&text);
    bool escaped = needs_escape(start, (size_t)(text - start));
    for (; start < text; start++) {
      end += snprintf(end, 5, escaped ? "\\x%02X" : "%c", (unsigned char)*start);
    }
  }
  memcpy(end, "\"", 2);
  return quoted;
}

void quoting_write(FILE *stream, const char *text) {
  char *quoted = quoting_format(text);
  fputs(quoted, stream);
  free(quoted);
}
