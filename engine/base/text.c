#include "base/text.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

uint32_t text_next(const char **cursor) {
  static const uint32_t smallest[] = {0, 0x80, 0x800, 0x10000};
  const unsigned char *bytes = (const unsigned char *)(*cursor)++;
  if (bytes[0] < 0x80) return bytes[0];
  if (bytes[0] < 0xC0 || bytes[0] > 0xF4) return TEXT_MALFORMED;

  int extra = 1 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
  uint32_t code = bytes[0] & (0x3FU >> extra);
  for (int i = 1; i <= extra; i++) {
    if ((bytes[i] & 0xC0) != 0x80) return TEXT_MALFORMED;
    code = code << 6 | (bytes[i] & 0x3FU);
  }
  bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < smallest[extra] || code >= TEXT_MALFORMED || surrogate) return TEXT_MALFORMED;
  *cursor += extra;
  return code;
}

static bool is_harmful(uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == TEXT_MALFORMED;
}

void text_erase_last(char *text) {
  const char *last = text;
  for (const char *next = text; *next; text_next(&next)) last = next;
  text[last - text] = '\0';
}

void text_sanitize(char *text) {
  const char *from = text;
  while (*from) {
    const char *start = from;
    if (is_harmful(text_next(&from))) {
      *text++ = '?';
    } else {
      while (start < from) *text++ = *start++;
    }
  }
  *text = '\0';
}

void text_print(FILE *stream, const char *text) {
  char *safe = text_copy(text);
  text_sanitize(safe);
  fputs(safe, stream);
  free(safe);
}

#define NO_BREAK_SPACE "\xC2\xA0"

// A spreadsheet would read these as a number, a date, a time, a sum of money or a percentage.
static bool looks_numeric(const char *text) {
  return strpbrk(text, "0123456789") && !strchr("eE", *text) &&
         text[strspn(text, "0123456789eE +-.,:/%$()")] == '\0';
}

// Apostrophes that the name starts with are passed over, so that the added one can be told apart.
static bool needs_apostrophe(const char *name) {
  name += strspn(name, "' " NO_BREAK_SPACE);
  bool is_error_value = name[0] == '#' && SDL_isupper((unsigned char)name[1]); // as #N/A is
  return (*name && strchr("=+-@", *name)) || is_error_value || looks_numeric(name) ||
         SDL_strcasecmp(name, "true") == 0 || SDL_strcasecmp(name, "false") == 0;
}

static bool needs_quotes(const char *name) {
  return *name == '#' || *name == ' ' || text_ends_with(name, " ") || strpbrk(name, "\",;") ||
         strstr(name, NO_BREAK_SPACE);
}

void text_print_cell(FILE *stream, const char *name) {
  char *safe = text_copy(name);
  text_sanitize(safe);
  bool quoted = needs_quotes(safe);
  if (quoted) fputc('"', stream);
  if (needs_apostrophe(safe)) fputc('\'', stream);
  for (const char *c = safe; *c; c++) {
    if (*c == '"') fputc('"', stream);
    fputc(*c, stream);
  }
  if (quoted) fputc('"', stream);
  free(safe);
}

void text_print_field(FILE *stream, const char *name) {
  fputc('\t', stream);
  text_print_cell(stream, name);
}
