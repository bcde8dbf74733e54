// Some data makes a single Lua instruction thousands of times slower, where no hook can see it. So
// while a sandbox holds such data, every instruction counts as several. The allocator finds it.
#ifndef MD25_SANDBOX_PRICING_H
#define MD25_SANDBOX_PRICING_H

#include "base/text.h"

enum {
  LARGE_BLOCK = 128 << 10, // bytes: a table of over 4096 entries
  BLOCK_RANKS = 16,        // each holds blocks twice as large as the last
  HARMLESS_LENGTH = 64,    // of a string
};

// A zeroed one is ready.
typedef struct pricing {
  int surcharge; // instructions added to each one
  int large_blocks[BLOCK_RANKS];
  bool had_slow_string; // for good, since Lua does not say that a freed block is a string
  span waiting;
} pricing;

void mdi_count_large_block(pricing *self, size_t size, int change);
void mdi_inspect_waiting_string(pricing *self);

// A block has changed size. One that does not exist has the size 0.
static inline void price_block(pricing *self, size_t old_size, size_t size) {
  if (old_size >= LARGE_BLOCK) mdi_count_large_block(self, old_size, -1);
  if (size >= LARGE_BLOCK) mdi_count_large_block(self, size, 1);
}

// Lua fills a string only once it has been allocated. Call the second before anything is freed.
static inline void price_string_later(pricing *self, span text) {
  if (text.length > HARMLESS_LENGTH) self->waiting = text;
}

static inline void price_waiting_string(pricing *self) {
  if (self->waiting.start) mdi_inspect_waiting_string(self);
}

#endif
