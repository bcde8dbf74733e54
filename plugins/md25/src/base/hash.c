#include "base/hash.h"

#include "base/bytes.h"

uint64_t mdi_hash_file(md25_file file) {
  const uint8_t *bytes = file.bytes;
  uint64_t hash = file.size, salt = 0;
  size_t i = 0;
  // A sum of salted words, so that no step waits for the one before.
  for (; i + 8 <= file.size; i += 8) {
    uint64_t word = read_u32(bytes + i) | (uint64_t)read_u32(bytes + i + 4) << 32;
    salt += GOLDEN_GAMMA;
    hash += scramble(word + salt);
  }
  for (; i < file.size; i++) hash = scramble(hash + bytes[i]);
  return hash;
}
