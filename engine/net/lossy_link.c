#include "net/lossy_link.h"

#include "base/memory.h"
#include "net/send_schedule.h"

#include <stdlib.h>
#include <string.h>

// SplitMix64, as a number from 0 up to 1.
static double next_random(lossy_link *self) {
  uint64_t bits = self->random += 0x9E3779B97F4A7C15U;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
  return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static void discard(const delayed_snapshot *delayed) {
  free((void *)delayed->contents.record);
}

void lossy_link_clear(lossy_link *self) {
  for (int i = 0; i < self->count; i++) discard(&self->in_flight[i]);
  discard(&self->delivered);
  free(self->in_flight);
  *self = (lossy_link){.random = self->random};
}

void lossy_link_send(lossy_link *self, const link_quality *quality, double now,
                     const snapshot *contents) {
  // Both random numbers are always drawn, so that changing the loss changes no packet's delay.
  double fate = next_random(self), lateness = next_random(self);
  if (fate < quality->loss) return;

  delayed_snapshot delayed = {now + quality->latency + lateness * quality->jitter, *contents};
  size_t size = (size_t)contents->size;
  delayed.contents.record = size ? memcpy(allocate(size, 1), contents->record, size) : NULL;

  self->in_flight = grow_array(self->in_flight, self->count, sizeof delayed);
  int place = self->count++;
  for (; place > 0 && self->in_flight[place - 1].due <= delayed.due; place--) {
    self->in_flight[place] = self->in_flight[place - 1];
  }
  self->in_flight[place] = delayed;
}

const delayed_snapshot *lossy_link_receive(lossy_link *self, double now) {
  if (self->count == 0 || self->in_flight[self->count - 1].due > now + TIME_ROUNDING) return NULL;
  discard(&self->delivered);
  self->delivered = self->in_flight[--self->count];
  return &self->delivered;
}
