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

void quoting_unescape(char *text) {
  for (const char *from = text; *from; text++) {
    bool escape = from[0] == '\\' && from[1] == 'x' && SDL_isxdigit((unsigned char)from[2]) &&
                  SDL_isxdigit((unsigned char)from[3]);
    *text = (char)(escape ? strtol((char[]){from[2], from[3], '\0'}, NULL, 16) : *from);
    from += escape ? 4 : 1;
  }
  *text = '\0';
}
