#include "net/link.h"

#include "base/memory.h"
#include "net/schedule.h"

#include <stdlib.h>
#include <string.h>

// SplitMix64, as a number from 0 up to 1.
static double next_random(lossy_link *self) {
  uint64_t bits = self->random += 0x9E3779B97F4A7C15U;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
  return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}

static void discard(const link_parcel *parcel) {
  free((void *)parcel->contents.record);
}

void link_clear(lossy_link *self) {
  for (int i = 0; i < self->count; i++) discard(&self->parcels[i]);
  discard(&self->delivered);
  free(self->parcels);
  *self = (lossy_link){.random = self->random};
}

void link_send(lossy_link *self, const link_quality *quality, double now,
               const snapshot *contents) {
  // Both are always drawn, so that a change of loss leaves the survivors' delays as they were.
  double fate = next_random(self), lateness = next_random(self);
  if (fate < quality->loss) return;

  link_parcel parcel = {now + quality->latency + lateness * quality->jitter, *contents};
  size_t size = (size_t)contents->size;
  parcel.contents.record = size ? memcpy(allocate(size, 1), contents->record, size) : NULL;

  self->parcels = grow_array(self->parcels, self->count, sizeof parcel);
  int place = self->count++;
  for (; place > 0 && self->parcels[place - 1].due <= parcel.due; place--) {
    self->parcels[place] = self->parcels[place - 1];
  }
  self->parcels[place] = parcel;
}

const link_parcel *link_receive(lossy_link *self, double now) {
  if (self->count == 0 || self->parcels[self->count - 1].due > now + TIME_ROUNDING) return NULL;
  discard(&self->delivered);
  self->delivered = self->parcels[--self->count];
  return &self->delivered;
}
