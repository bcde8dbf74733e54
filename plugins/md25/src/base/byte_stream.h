// Values to and from little-endian bytes. Each function goes both ways, so that a format is
// described once: it writes its argument and returns it, or ignores it and returns what it reads.
#ifndef MD25_BASE_BYTE_STREAM_H
#define MD25_BASE_BYTE_STREAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct byte_stream {
  bool reading;
  const uint8_t *in;
  uint8_t *out;
  size_t size;  // of either
  size_t used;  // writing goes on counting past the end
  bool damaged; // a read found something impossible; all later ones give zeros
} byte_stream;

// Marks a stream as damaged unless `holds`.
static inline void expect(byte_stream *t, bool holds) {
  t->damaged |= !holds;
}

// The result points into the stream. Returns NULL if it is damaged.
const void *mdi_stream_bytes(byte_stream *t, const void *bytes, size_t size);

const char *mdi_stream_text(byte_stream *t,
                            const char *text); // ends with a zero; never returns NULL
uint64_t mdi_stream_unsigned(byte_stream *t, uint64_t value, int bytes);
int mdi_stream_int(byte_stream *t, int value); // 4 bytes
bool mdi_stream_flag(byte_stream *t, bool value);
double mdi_stream_double(byte_stream *t, double value);

// A double that is damaged if it is a NaN, or further than `largest` from 0.
double mdi_stream_number(byte_stream *t, double value, double largest);

// The CRC-32 of zlib and PNG.
uint32_t mdi_crc32(const uint8_t *bytes, size_t size);

#endif
