// Values to and from little-endian bytes. Each function goes both ways, so that a format is
// described once: it writes its argument and returns it, or ignores it and returns what it reads.
#ifndef MD25_BASE_TAPE_H
#define MD25_BASE_TAPE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tape {
  bool reading;
  const uint8_t *in;
  uint8_t *out;
  size_t size;  // of either
  size_t used;  // writing goes on counting past the end
  bool damaged; // a read found something impossible; all later ones give zeros
} tape;

// Marks a tape as damaged unless `holds`.
static inline void expect(tape *t, bool holds) {
  t->damaged |= !holds;
}

// The result points into the tape. Returns NULL if it is damaged.
const void *mdi_tape_bytes(tape *t, const void *bytes, size_t size);

const char *mdi_tape_text(tape *t, const char *text); // ends with a zero; never returns NULL
uint64_t mdi_tape_unsigned(tape *t, uint64_t value, int bytes);
int mdi_tape_int(tape *t, int value); // 4 bytes
bool mdi_tape_flag(tape *t, bool value);
double mdi_tape_double(tape *t, double value);

// A double that is damaged if it is a NaN, or further than `largest` from 0.
double mdi_tape_number(tape *t, double value, double largest);

// The CRC-32 of zlib and PNG.
uint32_t mdi_crc32(const uint8_t *bytes, size_t size);

#endif
