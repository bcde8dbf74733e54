#include "write/buffer.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

void buffer_bytes(buffer *self, const void *bytes, size_t size) {
  if (size == 0) return;
  if (self->size + size > self->capacity) {
    self->capacity = 2 * self->capacity + size;
    self->bytes = reallocate(self->bytes, self->capacity, 1);
  }
  memcpy(self->bytes + self->size, bytes, size);
  self->size += size;
}

void buffer_print(buffer *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = text_format_list(format, arguments);
  va_end(arguments);
  buffer_bytes(self, text, strlen(text));
  free(text);
}

bool buffer_equals(const buffer *a, const buffer *b) {
  return a && b && a->size == b->size && (a->size == 0 || memcmp(a->bytes, b->bytes, a->size) == 0);
}

void buffer_i16(buffer *self, int value) {
  uint16_t stored = SDL_SwapLE16((uint16_t)value);
  buffer_bytes(self, &stored, sizeof stored);
}

void buffer_i32(buffer *self, int32_t value) {
  uint32_t stored = SDL_SwapLE32((uint32_t)value);
  buffer_bytes(self, &stored, sizeof stored);
}

void buffer_f32(buffer *self, float value) {
  float stored = SDL_SwapFloatLE(value);
  buffer_bytes(self, &stored, sizeof stored);
}

void buffer_name(buffer *self, const char *name, size_t field_size) {
  char *field = allocate(field_size, 1);
  SDL_strlcpy(field, name, field_size);
  buffer_bytes(self, field, field_size);
  free(field);
}

bool buffer_write(FILE *stream, void *user) {
  const buffer *contents = user;
  if (contents->size > 0) fwrite(contents->bytes, 1, contents->size, stream);
  return true;
}
