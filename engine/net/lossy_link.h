// One direction of a simulated network, which delays, reorders and loses snapshots. The same seed
// does the same to them every time.
#ifndef ENGINE_LOSSY_LINK_H
#define ENGINE_LOSSY_LINK_H

#include "net/actor_snapshot.h"
#include "net/setup.h"

typedef struct delayed_snapshot {
  double due; // when it arrives
  snapshot contents;
} delayed_snapshot;

// Zero all but `random`, which is the seed.
typedef struct lossy_link {
  uint64_t random;
  delayed_snapshot *in_flight; // sorted so that the next to arrive is last
  int count;
  delayed_snapshot delivered;
} lossy_link;

// Drops all that is in flight, and leaves the link ready for use.
void lossy_link_clear(lossy_link *self);

// Copies the snapshot and its record.
void lossy_link_send(lossy_link *self, const link_quality *quality, double now,
                     const snapshot *contents);

// The next to arrive by `now`, or NULL. It lasts until the next call.
const delayed_snapshot *lossy_link_receive(lossy_link *self, double now);

#endif
