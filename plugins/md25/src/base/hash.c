#include "base/hash.h"

#include "base/bytes.h"

static inline uint64_t mix_word(uint64_t hash, const uint8_t *b) {
  hash = (hash ^ (read_u32(b) | (uint64_t)read_u32(b + 4) << 32)) * GOLDEN_GAMMA;
  return hash ^ hash >> 29;
}

uint64_t mdi_hash_bytes(md25_file file) {
  const uint8_t *bytes = file.bytes;
  // Four independent lanes, so that the processor can overlap their multiplications.
  uint64_t hash = file.size, second = 1, third = 2, fourth = 3;
  size_t i = 0;
  for (; i + 32 <= file.size; i += 32) {
    hash = mix_word(hash, bytes + i);
    second = mix_word(second, bytes + i + 8);
    third = mix_word(third, bytes + i + 16);
    fourth = mix_word(fourth, bytes + i + 24);
  }
  if (i > 0) hash = scramble(scramble(scramble(hash) + second) + third) + fourth;
  for (; i + 8 <= file.size; i += 8) hash = mix_word(scramble(hash), bytes + i);
  for (; i < file.size; i++) hash = scramble(hash + bytes[i]);
  return scramble(hash);
}
