#include "capture/apng.h"

#include "base/memory.h"
#include "base/report.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { CHANNELS = 3, SEQUENCE_BYTES = 4 };

// Stores a big-endian number, and returns the address after it.
static uint8_t *put(uint8_t *at, uint32_t value, int bytes) {
  while (bytes-- > 0) *at++ = (uint8_t)(value >> 8 * bytes);
  return at;
}

static void write_chunk(FILE *stream, const char type[4], const uint8_t *data, size_t size) {
  uint8_t length[4], check[4];
  put(length, (uint32_t)size, 4);
  put(check, (uint32_t)crc32(crc32(0, (const Bytef *)type, 4), data, (uInt)size), 4);
  fwrite(length, 1, 4, stream);
  fwrite(type, 1, 4, stream);
  fwrite(data, 1, size, stream);
  fwrite(check, 1, 4, stream);
}

void apng_begin(apng *self, FILE *stream, int width, int height, int frames, int fps) {
  *self = (apng){.stream = stream, .width = width, .height = height, .fps = fps};
  self->shown = allocate((size_t)width * (size_t)height, CHANNELS);
  fputs("\x89PNG\r\n\x1A\n", stream);

  uint8_t header[13] = {[8] = 8, [9] = 2}; // bits a channel, and RGB
  put(put(header, (uint32_t)width, 4), (uint32_t)height, 4);
  write_chunk(stream, "IHDR", header, sizeof header);
  uint8_t control[8] = {0}; // the second number is how often to play, where 0 is for ever
  put(control, (uint32_t)frames, 4);
  write_chunk(stream, "acTL", control, sizeof control);
}

static uint8_t *shown_at(const apng *self, int x, int y) {
  return self->shown + ((size_t)y * (size_t)self->width + (size_t)x) * CHANNELS;
}

// Copies the frame to `shown`. Returns the area that changed, or one pixel: APNG needs at least
// that.
static SDL_Rect update_shown(apng *self, const SDL_Surface *frame) {
  SDL_Point low = {self->width, self->height}, high = {0, 0};
  for (int y = 0; y < self->height; y++) {
    const uint8_t *line = (const uint8_t *)frame->pixels + (size_t)y * (size_t)frame->pitch;
    for (int x = 0; x < self->width; x++) {
      if (self->sequence > 0 && memcmp(line + x * CHANNELS, shown_at(self, x, y), CHANNELS) == 0)
        continue;
      low = (SDL_Point){SDL_min(low.x, x), SDL_min(low.y, y)};
      high = (SDL_Point){SDL_max(high.x, x), y};
    }
    memcpy(shown_at(self, 0, y), line, (size_t)self->width * CHANNELS);
  }
  if (low.x == self->width) low = high;
  return (SDL_Rect){low.x, low.y, high.x - low.x + 1, high.y - low.y + 1};
}

static void write_frame_control(apng *self, SDL_Rect area) {
  uint8_t control[26] = {0}; // the last two say to replace the area, and to leave it there
  uint8_t *at = put(control, self->sequence++, SEQUENCE_BYTES);
  at = put(put(at, (uint32_t)area.w, 4), (uint32_t)area.h, 4);
  at = put(put(at, (uint32_t)area.x, 4), (uint32_t)area.y, 4);
  put(put(at, 1, 2), (uint32_t)self->fps, 2); // how long it shows, as a fraction of a second
  write_chunk(self->stream, "fcTL", control, sizeof control);
}

// Each byte is stored as its difference from the one to its left. The caller frees the lines.
static uint8_t *filter_lines(const apng *self, SDL_Rect area, size_t *size) {
  enum { FILTER_SUB = 1 };
  size_t length = (size_t)area.w * CHANNELS;
  *size = (length + 1) * (size_t)area.h;
  uint8_t *lines = allocate(*size, 1), *to = lines;
  for (int y = area.y; y < area.y + area.h; y++) {
    const uint8_t *from = shown_at(self, area.x, y);
    *to++ = FILTER_SUB;
    for (size_t i = 0; i < length; i++) {
      *to++ = (uint8_t)(from[i] - (i < CHANNELS ? 0 : from[i - CHANNELS]));
    }
  }
  return lines;
}

bool apng_add(apng *self, const SDL_Surface *frame) {
  bool first = self->sequence == 0;
  SDL_Rect area = update_shown(self, frame);
  write_frame_control(self, area);

  size_t size = 0;
  uint8_t *lines = filter_lines(self, area, &size);
  uLongf packed_size = compressBound((uLong)size);
  uint8_t *chunk = allocate(SEQUENCE_BYTES + packed_size, 1), *packed = chunk + SEQUENCE_BYTES;
  int status = compress(packed, &packed_size, lines, (uLong)size);
  if (status == Z_OK && first) {
    write_chunk(self->stream, "IDAT", packed, packed_size);
  } else if (status == Z_OK) {
    put(chunk, self->sequence++, SEQUENCE_BYTES);
    write_chunk(self->stream, "fdAT", chunk, SEQUENCE_BYTES + packed_size);
  }
  free(chunk);
  free(lines);
  return status == Z_OK || FAIL(NULL, 0, "cannot make a PNG: %s", zError(status));
}

void apng_end(apng *self) {
  write_chunk(self->stream, "IEND", (const uint8_t *)"", 0);
  free(self->shown);
}
