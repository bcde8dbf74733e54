// Rounds one actor into snapshots, step after step. It remembers what it saw last, so that it
// rounds only the tracks and parts that have changed.
#ifndef MD25_WIRE_ROUNDER_H
#define MD25_WIRE_ROUNDER_H

#include "wire/snapshot.h"

typedef struct rounder {
  track *tracks; // as they were last rounded
  part_state *parts;
  double clock_offset;
  double good_from, good_until; // the host's times, outside which all must be rounded again
} rounder;

// `memory` has that size, and is aligned as a track is.
size_t mdi_rounder_size(const md25_character *character);
rounder mdi_rounder_in(void *memory, const md25_character *character);

// Makes it round everything next time.
static inline void reset_rounder(rounder *r) {
  r->good_until = -HUGE_VAL;
}

static inline bool rounds_as_before(const rounder *r, double now) {
  return now >= r->good_from && now < r->good_until;
}

// Brings a snapshot's arrays up to date. Unless it has been reset, they hold its last result.
void mdi_round_anim_state(rounder *r, const anim_state *anim, double now, snapshot *rounded);

#endif
