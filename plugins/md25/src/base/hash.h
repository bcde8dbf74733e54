// Fast hashes for ids and tables. They are not cryptographic: a file can be made to collide.
#ifndef MD25_BASE_HASH_H
#define MD25_BASE_HASH_H

#include <md25/md25.h>

#define GOLDEN_GAMMA 0x9E3779B97F4A7C15U

// The output function of SplitMix64: each bit of the result depends on every bit given.
static inline uint64_t scramble(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

uint64_t mdi_hash_bytes(md25_file file);

#endif
