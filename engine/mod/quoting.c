#include "mod/quoting.h"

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

void quoting_write(FILE *stream, const char *text) {
  fputc('"', stream);
  for (const char *start = text; *text;) {
    text_next(&text);
    bool escaped = needs_escape(start, (size_t)(text - start));
    for (; start < text; start++) {
      fprintf(stream, escaped ? "\\x%02X" : "%c", (unsigned char)*start);
    }
  }
  fputc('"', stream);
}
