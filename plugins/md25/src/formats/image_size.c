#include "formats/image_size.h"

#include "base/bytes.h"

#include <string.h>

enum { LONGEST_HEADER = 26, LONGEST_SIDE = 65535 };

static image_size checked(int64_t width, int64_t height) {
  bool valid = width > 0 && height > 0 && width <= LONGEST_SIDE && height <= LONGEST_SIDE;
  return valid ? (image_size){(int)width, (int)height} : (image_size){0};
}

static int read_big_u16(const uint8_t *b) {
  return b[0] << 8 | b[1];
}

// A JPEG is a chain of segments: 0xFF, a kind, and a length. One that starts a frame has the size.
static image_size read_jpeg_size(const uint8_t *b, size_t size) {
  for (size_t at = 2; at + 9 <= size && b[at] == 0xFF; at += 2 + (size_t)read_big_u16(b + at + 2)) {
    bool starts_frame = b[at + 1] >= 0xC0 && b[at + 1] <= 0xC3;
    if (starts_frame) return checked(read_big_u16(b + at + 7), read_big_u16(b + at + 5));
  }
  return (image_size){0};
}

image_size mdi_read_image_size(md25_file file) {
  const uint8_t *b = file.bytes;
  if (file.size < LONGEST_HEADER) return (image_size){0};
  if (memcmp(b, "\x89PNG", 4) == 0) return checked(read_big_i32(b + 16), read_big_i32(b + 20));
  if (memcmp(b, "\xFF\xD8", 2) == 0) return read_jpeg_size(b, file.size);
  if (memcmp(b, "BM", 2) == 0) {
    int64_t height = read_i32(b + 22); // negative if the top row is first
    return checked(read_i32(b + 18), height < 0 ? -height : height);
  }
  if (b[0] == 10 && b[1] > 1) // a PCX, by its version; a TGA's second byte is 0 or 1
    return checked(read_u16(b + 8) - read_u16(b + 4) + 1, read_u16(b + 10) - read_u16(b + 6) + 1);
  return checked(read_u16(b + 12), read_u16(b + 14));
}
