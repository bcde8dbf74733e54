// Reads and writes numbers in a file's bytes, with no bounds check. Little-endian unless named big.
#ifndef MD25_BASE_BYTES_H
#define MD25_BASE_BYTES_H

#include <md25/md25.h>
#include <string.h>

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

static inline void write_u64(uint8_t *b, uint64_t value) {
  const uint8_t bytes[] = {(uint8_t)value,         (uint8_t)(value >> 8),  (uint8_t)(value >> 16),
                           (uint8_t)(value >> 24), (uint8_t)(value >> 32), (uint8_t)(value >> 40),
                           (uint8_t)(value >> 48), (uint8_t)(value >> 56)};
  memcpy(b, bytes, sizeof bytes);
}

static inline int32_t read_big_i32(const uint8_t *b) {
  return read_i32((const uint8_t[]){b[3], b[2], b[1], b[0]});
}

static inline float read_big_f32(const uint8_t *b) {
  return read_f32((const uint8_t[]){b[3], b[2], b[1], b[0]});
}

#endif
