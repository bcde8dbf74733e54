#include "wire/bits.h"

static int width_of(uint64_t value) {
  int width = 0;
  for (; value; value >>= 1) width++;
  return width;
}

static int refuse(bit_stream *s) {
  s->failed = true;
  return 0;
}

uint64_t mdi_code_bits(bit_stream *s, uint64_t value, int count) {
  if (s->at + count > s->size * 8) s->failed = true;
  if (s->failed) return s->out ? value : 0;
  uint64_t found = 0;
  for (int done = 0; done < count;) { // as many bits at a time as the byte has left
    int byte = s->at / 8, bit = s->at % 8, taken = count - done < 8 - bit ? count - done : 8 - bit;
    unsigned mask = (1U << taken) - 1;
    if (s->out) {
      s->out[byte] = (uint8_t)((bit > 0 ? s->out[byte] : 0U) | (value >> done & mask) << bit);
    } else {
      found |= (uint64_t)((unsigned)s->in[byte] >> bit & mask) << done;
    }
    done += taken;
    s->at += taken;
  }
  return s->out ? value : found;
}

int mdi_code_below(bit_stream *s, int value, int limit) {
  uint64_t found = mdi_code_bits(s, (uint64_t)value, width_of((uint64_t)limit - 1));
  return found < (uint64_t)limit ? (int)found : refuse(s);
}

// The value plus 1: a 1 for each of its bits after the top one, a 0, and then those bits.
int mdi_code_count(bit_stream *s, int value, int most) {
  uint64_t number = (uint64_t)value + 1;
  int rest = 0;
  while (code_flag(s, rest + 1 < width_of(number))) {
    if (++rest > 30) return refuse(s);
  }
  uint64_t top = (uint64_t)1 << rest;
  number = top | mdi_code_bits(s, number & (top - 1), rest);
  return number - 1 <= (uint64_t)most ? (int)(number - 1) : refuse(s);
}

int64_t mdi_code_number(bit_stream *s, int64_t value, int64_t low, int64_t high) {
  bool negative = code_flag(s, value < 0);
  uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  size = mdi_code_bits(s, size, mdi_code_below(s, width_of(size), 63));
  int64_t found = negative ? -(int64_t)size : (int64_t)size;
  return found >= low && found <= high ? found : refuse(s);
}

int mdi_code_end(bit_stream *s) {
  if (mdi_code_bits(s, 0, (8 - s->at % 8) % 8) != 0) refuse(s);
  return s->at / 8;
}
