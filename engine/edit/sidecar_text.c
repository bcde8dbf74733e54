#include "edit/sidecar_text.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/md25/src/base/encoding.h"
#include "plugins/md25/src/base/text.h"

#include <stdlib.h>
#include <string.h>

sidecar_text sidecar_text_create(const void *bytes, size_t size) {
  sidecar_text self = {allocate(size + 1, 1), size, NULL};
  if (size > 0) memcpy(self.bytes, bytes, size);
  md25_file file = {self.bytes, size};
  self.decoded = mdi_decode_text(file, allocate(decoded_capacity(file), 1)).text;
  return self;
}

sidecar_text sidecar_text_copy(const sidecar_text *self) {
  return sidecar_text_create(self->bytes, self->size);
}

void sidecar_text_free(sidecar_text *self) {
  free(self->bytes);
  free(self->decoded);
  *self = (sidecar_text){0};
}

bool sidecar_text_equal(const sidecar_text *a, const sidecar_text *b) {
  return a->size == b->size && (a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0);
}

// ---- From decoded text to bytes ----------------------------------------------------------------

typedef struct layout {
  const sidecar_text *text;
  size_t width; // of a code unit: 2 in UTF-16, or else 1
  size_t high;  // where the high byte of a UTF-16 unit is
  size_t start; // past any byte order mark
  bool in_1252; // it has bytes that are not UTF-8
} layout;

static uint32_t unit_at(const layout *in, size_t at) {
  const uint8_t *bytes = (const uint8_t *)in->text->bytes + at;
  if (at + in->width > in->text->size) return 0;
  return in->width == 1 ? bytes[0] : (uint32_t)bytes[in->high] << 8 | bytes[1 - in->high];
}

static layout layout_of(const sidecar_text *self) {
  md25_file file = {self->bytes, self->size};
  decoded_text decoded = mdi_decode_text(file, allocate(decoded_capacity(file), 1));
  free(decoded.text);
  layout found = {.text = self, .width = decoded.saved_as == ENCODING_UTF16 ? 2 : 1};
  found.high = self->bytes[0] == '\xFE' || self->bytes[0] == 0 ? 0 : 1;
  found.start = decoded.saved_as == ENCODING_MARKED_UTF8 ? 3 : unit_at(&found, 0) == 0xFEFF ? 2 : 0;
  for (const char *c = self->bytes; decoded.saved_as == ENCODING_PLAIN && *c;) {
    found.in_1252 |= text_next(&c) == TEXT_MALFORMED;
  }
  return found;
}

// How many bytes the character at `at` takes. CRLF is one character.
static size_t character_size(const layout *in, size_t at) {
  uint32_t unit = unit_at(in, at);
  if (unit == '\r' && unit_at(in, at + in->width) == '\n') return 2 * in->width;
  if (in->width == 2) return unit >= 0xD800 && unit < 0xDC00 ? 2 + character_size(in, at + 2) : 2;
  int length = mdi_character_length(in->text->bytes + at);
  return length > 0 ? (size_t)length : 1;
}

static size_t byte_offset(const layout *in, int offset) {
  size_t at = in->start;
  for (int i = 0; i < offset; i++) {
    if ((in->text->decoded[i] & 0xC0) != 0x80) at += character_size(in, at);
  }
  return at;
}

// The last that starts before `at`, or else the first.
static const char *line_end_near(const layout *in, size_t at) {
  const char *found = NULL;
  for (size_t i = in->start; i < in->text->size && (!found || i < at); i += character_size(in, i)) {
    if (unit_at(in, i) == '\n') found = "\n";
    if (unit_at(in, i) == '\r') found = unit_at(in, i + in->width) == '\n' ? "\r\n" : "\r";
  }
  return found ? found : "\n";
}

// ---- Encoding ----------------------------------------------------------------------------------

// The byte that stands for a character beyond ASCII in Windows-1252, or 0.
static uint32_t windows_1252_byte(uint32_t code) {
  for (uint32_t value = 0x80; value <= 0xFF; value++) {
    uint8_t byte = (uint8_t)value;
    char buffer[4];
    const char *decoded = mdi_decode_text((md25_file){&byte, 1}, buffer).text;
    if (text_next(&decoded) == code) return value;
  }
  return 0;
}

bool sidecar_text_can_hold(const sidecar_text *self, const char *text) {
  bool in_1252 = layout_of(self).in_1252;
  while (in_1252 && *text) {
    uint32_t code = text_next(&text);
    if (code >= 0x80 && !windows_1252_byte(code)) return false;
  }
  return true;
}

static char *put_unit(const layout *in, char *out, uint32_t unit) {
  out[0] = (char)unit;
  if (in->width == 2) {
    out[in->high] = (char)(unit >> 8);
    out[1 - in->high] = (char)unit;
  }
  return out + in->width;
}

// Writes at most four bytes for each byte of `text`. Returns the end of those.
static char *encode(const layout *in, char *out, const char *text, const char *line_end) {
  while (*text) {
    const char *start = text;
    uint32_t code = text_next(&text);
    if (code == '\n') {
      for (const char *c = line_end; *c; c++) out = put_unit(in, out, (uint32_t)*c);
    } else if (in->width == 2 && code > 0xFFFF) {
      out = put_unit(in, out, 0xD800 + ((code - 0x10000) >> 10));
      out = put_unit(in, out, 0xDC00 + (code & 0x3FF));
    } else if (in->width == 2 || code < 0x80) {
      out = put_unit(in, out, code);
    } else if (in->in_1252 && windows_1252_byte(code)) {
      out = put_unit(in, out, windows_1252_byte(code));
    } else {
      while (start < text) *out++ = *start++;
    }
  }
  return out;
}

// ---- Changing ----------------------------------------------------------------------------------

void sidecar_text_splice(sidecar_text *self, piece old, const char *text) {
  layout in = layout_of(self);
  size_t start = byte_offset(&in, old.start), end = byte_offset(&in, old.end);
  char *bytes = allocate(self->size + 4 * strlen(text) + 1, 1);
  memcpy(bytes, self->bytes, start);
  char *rest = encode(&in, bytes + start, text, line_end_near(&in, start));
  memcpy(rest, self->bytes + end, self->size - end);
  sidecar_text changed = sidecar_text_create(bytes, (size_t)(rest - bytes) + self->size - end);
  free(bytes);
  sidecar_text_free(self);
  *self = changed;
}

void sidecar_text_insert_lines(sidecar_text *self, int at, const char *lines) {
  int length = (int)strlen(self->decoded);
  if (at > length) at = length;
  bool starts_line = at == 0 || self->decoded[at - 1] == '\n';
  char *text = text_format(starts_line ? "%s\n" : "\n%s", lines);
  sidecar_text_splice(self, (piece){at, at}, text);
  free(text);
}

void sidecar_text_remove_line(sidecar_text *self, piece line) {
  if (self->decoded[line.end] == '\n') {
    line.end++;
  } else if (line.start > 0) {
    line.start--;
  }
  sidecar_text_splice(self, line, "");
}
