// Little-endian fields. A reader checks a whole table with file_holds, then reads it freely.
#ifndef MD25_BASE_BYTES_H
#define MD25_BASE_BYTES_H

#include <md25/md25.h>
#include <string.h>

static inline bool file_holds(md25_file file, int32_t offset, int32_t count, int32_t item_size) {
  if (offset < 0 || count < 0 || item_size < 0) return false;
  return (uint64_t)offset + (uint64_t)count * (uint64_t)item_size <= file.size;
}

static inline int read_u16(const uint8_t *b) {
  return b[0] | b[1] << 8;
}

static inline int read_i16(const uint8_t *b) {
  return (read_u16(b) ^ 0x8000) - 0x8000;
}

static inline uint32_t read_u32(const uint8_t *b) {
  return (uint32_t)read_u16(b) | (uint32_t)read_u16(b + 2) << 16;
}

static inline int32_t read_i32(const uint8_t *b) {
  return (int32_t)((int64_t)(read_u32(b) ^ 0x80000000U) - 0x80000000);
}

static inline float read_f32(const uint8_t *b) {
  uint32_t bits = read_u32(b);
  float value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

#endif
