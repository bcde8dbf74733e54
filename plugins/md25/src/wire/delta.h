// Writes or reads how a snapshot's tracks and parts differ from a baseline's.
#ifndef MD25_WIRE_DELTA_H
#define MD25_WIRE_DELTA_H

#include "wire/bits.h"
#include "wire/snapshot.h"

// The most that a track, a bone control and a part's fields can take in a record.
enum { MAX_TRACK_BITS = 1120, MAX_CONTROL_BITS = 262 };
int mdi_most_part_bits(void);

// One record while it is being written or read.
typedef struct coder {
  bit_stream bits;
  const md25_character *character;
  const snapshot *baseline;
  snapshot *current;      // a reader's starts as a copy of the baseline, with its own time and mode
  int64_t since_baseline; // in time units; 0 in a whole record
  bool changed;           // something has differed so far
} coder;

// A flag that says whether something differs from what the baseline implies.
bool mdi_code_change(coder *c, bool differs);

int64_t mdi_code_time(coder *c, int64_t time);

void mdi_code_anim_state(coder *c);

#endif
