// Reading an archive's bytes alike from a file and from memory.
#ifndef MD25_FILES_BYTE_SOURCE_H
#define MD25_FILES_BYTE_SOURCE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct byte_source {
  FILE *file;        // NULL if it is in memory
  const char *bytes; // if it is
  uint64_t size, position;
} byte_source;

// On failure, errno says why.
bool byte_source_open(byte_source *self, const char *path);
void byte_source_close(byte_source *self);

bool byte_source_seek(byte_source *self, uint64_t position);

// Returns how many bytes there were.
size_t byte_source_read_some(byte_source *self, void *bytes, size_t most);

// Returns false unless they were all there.
bool byte_source_read(byte_source *self, void *bytes, size_t size);

#endif
