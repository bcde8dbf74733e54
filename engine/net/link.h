// One direction of a simulated network, which delays, reorders and loses snapshots. The same seed
// does the same to them every time.
#ifndef ENGINE_LINK_H
#define ENGINE_LINK_H

#include "net/setup.h"
#include "net/snapshot.h"

typedef struct link_parcel {
  double due; // when it arrives
  snapshot contents;
} link_parcel;

// Zero all but `random`, which is the seed.
typedef struct lossy_link {
  uint64_t random;
  link_parcel *parcels; // on their way, the last to arrive first
  int count;
  link_parcel delivered;
} lossy_link;

// Loses all that is on its way, and leaves the link ready for use.
void link_clear(lossy_link *self);

// Copies the snapshot and its record.
void link_send(lossy_link *self, const link_quality *quality, double now, const snapshot *contents);

// The next to arrive by `now`, or NULL. It lasts until the next call.
const link_parcel *link_receive(lossy_link *self, double now);

#endif
