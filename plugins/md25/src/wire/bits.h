// Values packed into bits, lowest first. Each function both writes and reads, so that one piece of
// code defines a format: a writer returns the value that it is given, and a reader ignores that and
// returns what it finds. Whatever the bytes are, the result is within the range asked for.
#ifndef MD25_WIRE_BITS_H
#define MD25_WIRE_BITS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct bit_stream {
  const uint8_t *in; // set one of these two
  uint8_t *out;
  int size;    // bytes
  int at;      // bits
  bool failed; // it ran out of room, or read a value out of range
} bit_stream;

// 0 to 64 bits.
uint64_t mdi_code_bits(bit_stream *s, uint64_t value, int count);

// Most of a record is flags, so writing one into a byte that has been begun takes no call.
static inline bool code_flag(bit_stream *s, bool value) {
  if (!s->out || s->at % 8 == 0) return mdi_code_bits(s, value, 1) != 0;
  s->out[s->at / 8] |= (uint8_t)(value << s->at % 8);
  s->at++;
  return value;
}

// 0 to `limit` - 1, in as many bits as the largest needs.
int mdi_code_below(bit_stream *s, int value, int limit);

// 0 to `most`, in fewer bits the smaller it is: 1 for 0, 3 up to 2, 5 up to 6, and so on.
int mdi_code_count(bit_stream *s, int value, int most);

// `low` to `high`, which take in 0 and lie within 2^61 of it. It costs 7 bits more than its size.
int64_t mdi_code_number(bit_stream *s, int64_t value, int64_t low, int64_t high);

// Pads to a whole byte. Returns how many bytes have been used.
int mdi_code_end(bit_stream *s);

#endif
