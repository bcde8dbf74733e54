#include "files/input_file.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/md25/src/base/encoding.h"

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

char *input_file_text(const char *bytes, size_t size) {
  md25_file file = {bytes, size};
  decoded_text decoded = mdi_decode_text(file, allocate(decoded_capacity(file), 1));
  if (decoded.zero_line == 0) return decoded.text;
  free(decoded.text);
  return NULL;
}
