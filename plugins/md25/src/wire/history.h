// The latest snapshots that a receiver has of one actor, in order of time.
#ifndef MD25_WIRE_HISTORY_H
#define MD25_WIRE_HISTORY_H

#include "wire/snapshot.h"

typedef struct history {
  const md25_character *character;
  snapshot blank;
  snapshot ring[HISTORY + 1]; // one is always free, to be drafted
  int oldest, count;
} history;

// How much zeroed memory mdi_history_open needs. It must be aligned as a snapshot is.
size_t mdi_history_size(const md25_character *character);
void mdi_history_open(history *h, const md25_character *character, void *memory);

// 0 is the oldest.
static inline const snapshot *snapshot_at(const history *h, int index) {
  return &h->ring[(h->oldest + index) % (HISTORY + 1)];
}

// Each returns NULL if there is none.
const snapshot *mdi_newest_snapshot(const history *h);
const snapshot *mdi_snapshot_before(const history *h, int64_t time); // the latest
const snapshot *mdi_find_snapshot(const history *h, int64_t time);

// A copy of `from` to work on. It joins the history only if it is kept, and then replaces any
// snapshots that are no earlier.
snapshot *mdi_draft_snapshot(history *h, const snapshot *from);
void mdi_keep_draft(history *h);

#endif
