#include "input_file.h"

#include "memory.h"
#include "plugins/md25/src/base/encoding.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

const char input_file_too_large[] = "it is larger than the limit of 256 MiB";
const char input_file_no_memory[] = "there is not enough memory";

static input_file read_stream(FILE *stream) {
  uint64_t expected = system_stream_size(stream); // only where reading starts, as it may be a pipe
  if (expected > LARGEST_FILE) return (input_file){.problem = input_file_too_large};
  size_t capacity = (size_t)expected + 1, size = 0;
  const char *problem = NULL;
  char *bytes = NULL;
  while (!problem) {
    char *grown = reallocate(bytes, capacity, 1);
    if (!grown) break;
    bytes = grown;
    size += fread(bytes + size, 1, capacity - size, stream);
    if (ferror(stream)) problem = system_failure(errno);
    if (size > LARGEST_FILE) problem = input_file_too_large;
    if (!problem && size < capacity) return (input_file){.bytes = bytes, .size = size};
    capacity = 2 * capacity + 4096;
    if (capacity > LARGEST_FILE) capacity = (size_t)LARGEST_FILE + 1;
  }
  free(bytes);
  return (input_file){.problem = problem ? problem : input_file_no_memory};
}

const char *input_file_problem(void) {
  return errno == ENOMEM ? input_file_no_memory : system_failure(errno);
}

input_file input_file_read(const char *path) {
  FILE *stream = system_open_to_read(path);
  if (!stream) return (input_file){.problem = input_file_problem()};
  input_file file = read_stream(stream);
  fclose(stream);
  return file;
}

input_file input_file_genuine(input_file file) {
  const char *problem = file.bytes ? mdi_failed_download((md25_file){file.bytes, file.size}) : NULL;
  if (!problem) return file;
  free(file.bytes);
  return (input_file){.problem = problem};
}

char *input_file_text(const char *bytes, size_t size) {
  md25_file file = {bytes, size};
  char *buffer = allocate(decoded_capacity(file), 1);
  errno = ENOMEM;
  if (!buffer) return NULL;
  decoded_text decoded = mdi_decode_text(file, buffer);
  if (decoded.zero_line == 0) return decoded.text;
  free(buffer);
  errno = EILSEQ;
  return NULL;
}
