// A record: a check, a header, a snapshot's delta and its cues. docs/wire.md gives the format.
#ifndef MD25_WIRE_RECORD_H
#define MD25_WIRE_RECORD_H

#include "wire/cue_list.h"
#include "wire/history.h"

// Works out a character's md25_wire_info and aim steps.
void mdi_describe_wire(md25_character *character);

// Encodes a snapshot in its own form, whole if `baseline` is NULL. Returns the size, or -1 if it is
// over `capacity`.
int mdi_write_record(const md25_character *character, const snapshot *baseline,
                     const snapshot *sent, cue_list *cues, uint8_t *bytes, int capacity);

typedef struct record {
  int64_t time, acknowledged;
  const uint8_t *bytes;
  int size;
} record;

// Decodes into a draft in the history. `draft` and `cues` mean something only if it is accepted.
md25_receipt mdi_read_record(history *h, record from, snapshot **draft, cue_list *cues);

#endif
