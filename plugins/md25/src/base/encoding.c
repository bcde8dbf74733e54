#include "base/encoding.h"

#include "base/text.h"

#include <string.h>

typedef struct writer {
  char *out;
  uint32_t previous;
} writer;

static void put_byte(writer *w, uint32_t byte) {
  if (byte != '\n' || w->previous != '\r') *w->out++ = (char)(byte == '\r' ? '\n' : byte);
  w->previous = byte;
}

static void put_character(writer *w, uint32_t code) {
  static const uint32_t leads[] = {0x00, 0xC0, 0xE0, 0xF0};
  int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  put_byte(w, leads[trailing] | code >> (6 * trailing));
  while (trailing-- > 0) put_byte(w, 0x80 | ((code >> (6 * trailing)) & 0x3F));
}

static void decode_utf16(writer *w, const uint8_t *bytes, size_t size) {
  size_t high = bytes[0] == 0xFE || bytes[0] == 0 ? 0 : 1; // where a unit's high byte is
  uint32_t lead = 0;                                       // the first half of a surrogate pair
  for (size_t i = 0; i + 1 < size; i += 2) {
    uint32_t unit = (uint32_t)bytes[i + high] << 8 | bytes[i + 1 - high];
    if (unit >= 0xDC00 && unit < 0xE000) {
      put_character(w, lead ? 0x10000 + ((lead - 0xD800) << 10) + (unit - 0xDC00) : '?');
    }
    lead = unit >= 0xD800 && unit < 0xDC00 ? unit : 0;
    if ((unit < 0xD800 || unit >= 0xE000) && (unit != 0xFEFF || i > 0)) put_character(w, unit);
  }
}

// Windows-1252 is Latin-1 apart from 0x80 to 0x9F. Its five unassigned bytes keep their values.
static uint32_t from_windows_1252(uint8_t byte) {
  static const uint16_t from_0x80[32] = {
      0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
      0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
      0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
  return byte >= 0x80 && byte <= 0x9F ? from_0x80[byte - 0x80] : byte;
}

// Copies the ASCII characters that need no change, as far as they run. Returns how many.
static size_t copy_plain(writer *w, const uint8_t *bytes, size_t size) {
  size_t count = 0;
  while (count < size && bytes[count] < 0x80 && bytes[count] != '\r') count++;
  memcpy(w->out, bytes, count);
  w->out += count;
  return count;
}

static void decode_bytes(writer *w, const uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size;) {
    if (w->previous != '\r') i += copy_plain(w, bytes + i, size - i);
    if (i == size) return;
    char next[5] = {0};
    int length = 1;
    if (bytes[i] >= 0x80) {
      memcpy(next, bytes + i, size - i < 4 ? size - i : 4);
      length = mdi_character_length(next);
    }
    if (length == 0) put_character(w, from_windows_1252(bytes[i++]));
    while (length-- > 0) put_byte(w, bytes[i++]);
  }
}

static encoding detect(const uint8_t *b, size_t size) {
  if (size >= 3 && b[0] == 0xEF && b[1] == 0xBB && b[2] == 0xBF) return ENCODING_MARKED_UTF8;
  if (size >= 2 && b[0] >= 0xFE && b[0] + b[1] == 0xFF + 0xFE) return ENCODING_UTF16;
  if (size >= 4 && !b[0] != !b[1] && !b[0] == !b[2] && !b[1] == !b[3]) return ENCODING_UTF16;
  return ENCODING_PLAIN;
}

decoded_text mdi_decode_text(md25_file file, char *buffer) {
  const uint8_t *bytes = file.bytes;
  decoded_text result = {buffer, detect(bytes, file.size), 0};
  writer w = {buffer, 0};
  if (result.saved_as == ENCODING_UTF16) decode_utf16(&w, bytes, file.size);
  if (result.saved_as == ENCODING_MARKED_UTF8) decode_bytes(&w, bytes + 3, file.size - 3);
  if (result.saved_as == ENCODING_PLAIN) decode_bytes(&w, bytes, file.size);

  // Zeros and DOS's end-of-file mark are padding at the very end.
  while (w.out > buffer && (w.out[-1] == '\0' || w.out[-1] == '\x1A')) w.out--;
  *w.out = '\0';
  if (buffer + strlen(buffer) < w.out) {
    result.zero_line = 1;
    for (const char *c = buffer; *c; c++) result.zero_line += *c == '\n';
  }
  return result;
}

const char *mdi_failed_download(md25_file file) {
  static const char pointer[] = "it is a Git LFS pointer, and not the file itself; run \"git lfs "
                                "pull\" in its repository, or download the real file";
  static const char page[] = "it is a web page (HTML), and not the file itself; download it again, "
                             "by its raw or direct link";
  static const char refusal[] = "it is a web server's error, and not the file itself; check its "
                                "address, and download it again";
  static const struct {
    const char *start, *problem;
  } signs[] = {{"version https://git-lfs", pointer},
               {"<!doctype html", page},
               {"<html", page},
               {"<head>", page},
               {"404: Not Found", refusal}};
  enum { HEAD_BYTES = 256 };
  char head[3 * HEAD_BYTES + 1];
  if (file.size == 0) return NULL;
  mdi_decode_text((md25_file){file.bytes, file.size < HEAD_BYTES ? file.size : HEAD_BYTES}, head);
  const char *text = head + strspn(head, " \t\n");
  bool has_prologue = mdi_starts_with(text, "<?xml") || mdi_starts_with(text, "<!--");
  if (has_prologue && strstr(text, "<Error>")) return refusal;
  if (has_prologue && (strstr(text, "html") || strstr(text, "HTML"))) return page;
  for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
    if (mdi_starts_with(text, signs[i].start)) return signs[i].problem;
  }
  return NULL;
}
