#include "byte_source.h"

#include "system.h"

#include <string.h>

bool byte_source_open(byte_source *self, const char *path) {
  *self = (byte_source){.file = system_open_to_read(path)};
  if (self->file) self->size = system_stream_size(self->file);
  return self->file != NULL;
}

void byte_source_close(byte_source *self) {
  if (self->file) fclose(self->file);
}

bool byte_source_seek(byte_source *self, uint64_t position) {
  if (self->file) return system_seek(self->file, position);
  if (position > self->size) return false;
  self->position = position;
  return true;
}

size_t byte_source_read_some(byte_source *self, void *bytes, size_t most) {
  if (self->file) return fread(bytes, 1, most, self->file);
  uint64_t left = self->size - self->position;
  size_t size = left < most ? (size_t)left : most;
  memcpy(bytes, self->bytes + self->position, size);
  self->position += size;
  return size;
}

bool byte_source_read(byte_source *self, void *bytes, size_t size) {
  return byte_source_read_some(self, bytes, size) == size;
}
