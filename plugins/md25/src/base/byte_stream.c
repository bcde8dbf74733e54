#include "base/byte_stream.h"

#include <math.h>
#include <string.h>

const void *mdi_stream_bytes(byte_stream *t, const void *bytes, size_t size) {
  bool fits = t->used <= t->size && size <= t->size - t->used;
  if (t->reading) {
    expect(t, fits);
    if (t->damaged) return NULL;
    bytes = t->in + t->used;
  } else if (fits && size > 0) {
    memcpy(t->out + t->used, bytes, size);
  }
  t->used += size;
  return bytes;
}

const char *mdi_stream_text(byte_stream *t, const char *text) {
  if (!t->reading) return mdi_stream_bytes(t, text, strlen(text) + 1);
  const uint8_t *start = t->in + t->used, *end = memchr(start, 0, t->size - t->used);
  expect(t, end != NULL);
  return t->damaged ? "" : mdi_stream_bytes(t, NULL, (size_t)(end - start) + 1);
}

uint64_t mdi_stream_unsigned(byte_stream *t, uint64_t value, int bytes) {
  uint8_t written[sizeof value] = {0};
  for (int i = 0; i < bytes; i++) written[i] = (uint8_t)(value >> 8 * i);
  const uint8_t *found = mdi_stream_bytes(t, written, (size_t)bytes);
  value = 0;
  for (int i = 0; found && i < bytes; i++) value |= (uint64_t)found[i] << 8 * i;
  return value;
}

int mdi_stream_int(byte_stream *t, int value) {
  int64_t bits = (int64_t)mdi_stream_unsigned(t, (uint32_t)value, 4);
  return (int)(bits > INT32_MAX ? bits - UINT32_MAX - 1 : bits);
}

bool mdi_stream_flag(byte_stream *t, bool value) {
  uint64_t byte = mdi_stream_unsigned(t, value, 1);
  expect(t, byte <= 1);
  return byte == 1;
}

double mdi_stream_double(byte_stream *t, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  bits = mdi_stream_unsigned(t, bits, sizeof bits);
  memcpy(&value, &bits, sizeof bits);
  return value;
}

double mdi_stream_number(byte_stream *t, double value, double largest) {
  value = mdi_stream_double(t, value);
  expect(t, !t->reading || fabs(value) <= largest);
  return t->damaged ? 0 : value;
}

uint32_t mdi_crc32(const uint8_t *bytes, size_t size) {
  uint32_t by_nibble[16], crc = UINT32_MAX;
  for (uint32_t i = 0; i < 16; i++) {
    by_nibble[i] = i;
    for (int bit = 0; bit < 4; bit++)
      by_nibble[i] = by_nibble[i] >> 1 ^ (by_nibble[i] & 1 ? 0xEDB88320 : 0);
  }
  for (size_t i = 0; i < size; i++) {
    crc ^= bytes[i];
    crc = crc >> 4 ^ by_nibble[crc & 15];
    crc = crc >> 4 ^ by_nibble[crc & 15];
  }
  return ~crc;
}
