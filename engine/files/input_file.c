#include "files/input_file.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char input_file_too_large[] = "it is larger than the limit of 256 MiB";

// A pipe has no size, and a device may claim any, so this is only where reading starts.
static size_t expected_size(FILE *stream) {
  if (fseek(stream, 0, SEEK_END) != 0) return 0;
  long size = ftell(stream);
  return fseek(stream, 0, SEEK_SET) == 0 && size > 0 ? (size_t)size : 0;
}

static input_file read_stream(FILE *stream) {
  size_t capacity = expected_size(stream) + 1, size = 0;
  char *bytes = NULL;
  while (capacity <= (size_t)LARGEST_FILE + 1 && size <= LARGEST_FILE) {
    bytes = reallocate(bytes, capacity, 1);
    size += fread(bytes + size, 1, capacity - size, stream);
    if (ferror(stream)) break;
    if (size < capacity) return (input_file){.bytes = bytes, .size = size};
    capacity = SDL_min(2 * capacity + 4096, (size_t)LARGEST_FILE + 1);
  }
  const char *problem = ferror(stream) ? strerror(errno) : input_file_too_large;
  free(bytes);
  return (input_file){.problem = problem};
}

input_file input_file_read(const char *path) {
  FILE *stream = fopen(path, "rb");
  if (!stream) return (input_file){.problem = strerror(errno)};
  input_file file = read_stream(stream);
  fclose(stream);
  return file;
}

// Without a byte order mark, UTF-16 shows itself by the zero half of a first ASCII character.
static const char *utf16_encoding(const unsigned char *bytes, size_t size) {
  if (size < 2 || size % 2 != 0) return NULL;
  if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1])) return "UTF-16LE";
  if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1])) return "UTF-16BE";
  return NULL;
}

static bool has_zero_unit(const char *bytes, size_t size, size_t unit) {
  if (unit == 1) return size > 0 && memchr(bytes, 0, size);
  for (size_t i = 0; i + unit <= size; i += unit) {
    if (!bytes[i] && !bytes[i + unit - 1]) return true;
  }
  return false;
}

static bool is_utf8(const char *text) {
  while (*text) {
    if ((unsigned char)*text < 0x80) {
      text++;
    } else if (text_next(&text) == TEXT_MALFORMED) {
      return false;
    }
  }
  return true;
}

static char *to_utf8(const char *encoding, const char *bytes, size_t size) {
  SDL_iconv_t converter = SDL_iconv_open("UTF-8", encoding);
  if ((intptr_t)converter == -1) return NULL;
  size_t room = 2 * size; // the worst case is Latin-1
  char *text = allocate(room + 1, 1), *end = text;
  SDL_iconv(converter, &bytes, &size, &end, &room);
  SDL_iconv_close(converter);
  if (size == 0) return text;
  free(text);
  return NULL;
}

char *input_file_text(const char *bytes, size_t size) {
  const char *utf16 = utf16_encoding((const unsigned char *)bytes, size);
  if (has_zero_unit(bytes, size, utf16 ? 2 : 1)) return NULL;
  if (utf16) return to_utf8(utf16, bytes, size);
  char *text = text_slice(bytes, size);
  if (is_utf8(text)) return text;
  free(text);
  return to_utf8("ISO-8859-1", bytes, size);
}
