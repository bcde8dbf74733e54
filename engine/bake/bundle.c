#include "bake/bundle.h"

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

void bundle_add(bundle *self, const char *name, buffer contents) {
  if (bundle_has(self, name)) {
    free(contents.bytes);
    return;
  }
  self->files = grow_array(self->files, self->count, sizeof *self->files);
  self->files[self->count++] = (bundled_file){text_copy(name), contents};
}

bool bundle_has(const bundle *self, const char *name) {
  for (int i = 0; i < self->count; i++) {
    if (SDL_strcasecmp(self->files[i].name, name) == 0) return true;
  }
  return false;
}

void bundle_free(bundle *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->files[i].name);
    free(self->files[i].contents.bytes);
  }
  free(self->files);
}
