#include "sandbox/pricing.h"

#include <string.h>

enum { SLOW_STRING_PRICE = 64, MOST_ZEROS = 64, LONGEST_NUMERAL = 256 };

#define NUMERAL_STARTS " \t\n\v\f\r+-.0123456789"

static void set_surcharge(pricing *self) {
  int price = self->had_slow_string ? SLOW_STRING_PRICE : 1;
  for (int rank = 0; rank < BLOCK_RANKS; rank++) {
    if (self->large_blocks[rank] > 0 && 2 << rank > price) price = 2 << rank;
  }
  self->surcharge = price - 1;
}

// One instruction can walk all of a table, if its keys collide or most of them are gone. Lua does
// not say which blocks are tables, so any block counts.
void mdi_count_large_block(pricing *self, size_t size, int change) {
  int rank = 0;
  while (rank < BLOCK_RANKS - 1 && size >> (rank + 1) >= LARGE_BLOCK) rank++;
  self->large_blocks[rank] += change;
  set_surcharge(self);
}

// `<` makes two library calls for each zero byte, and whatever wants a number parses a string anew.
static bool is_slow(span text) {
  int zeros = 0;
  for (int i = 0; i < text.length; i++) zeros += text.start[i] == '\0';
  if (zeros > MOST_ZEROS) return true;
  return strchr(NUMERAL_STARTS, text.start[0]) &&
         strspn(text.start, NUMERAL_STARTS "abcdefpxABCDEFPX") > LONGEST_NUMERAL;
}

void mdi_inspect_waiting_string(pricing *self) {
  if (!self->had_slow_string && is_slow(self->waiting)) {
    self->had_slow_string = true;
    set_surcharge(self);
  }
  self->waiting = (span){NULL, 0};
}
