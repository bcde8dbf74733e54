// A file's bytes, as they are put together in memory.
#ifndef ENGINE_BUFFER_H
#define ENGINE_BUFFER_H

#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>

// A zeroed one is empty.
typedef struct buffer {
  uint8_t *bytes;
  size_t size, capacity;
} buffer;

void buffer_bytes(buffer *self, const void *bytes, size_t size);
void buffer_print(buffer *self, SDL_PRINTF_FORMAT_STRING const char *format, ...)
    SDL_PRINTF_VARARG_FUNC(2);

// NULL equals nothing.
bool buffer_equals(const buffer *a, const buffer *b);

// Little-endian.
void buffer_i16(buffer *self, int value);
void buffer_i32(buffer *self, int32_t value);
void buffer_f32(buffer *self, float value);

// Fills a field with a string and at least one zero, cutting the string if need be.
void buffer_name(buffer *self, const char *name, size_t field_size);

// An output_writer, whose `user` is a buffer.
bool buffer_write(FILE *stream, void *user);

#endif
