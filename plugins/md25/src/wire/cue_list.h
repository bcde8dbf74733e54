// The cues in a record: those since its baseline, so that a lost record loses none.
#ifndef MD25_WIRE_CUE_LIST_H
#define MD25_WIRE_CUE_LIST_H

#include "mixer/cues.h"
#include "wire/delta.h"

enum { MAX_RECORD_CUES = 64, RAISED = -1 };

typedef struct wire_cue {
  int64_t time;
  int track;                   // or RAISED, by a rule
  const char *name;            // a sidecar's, in the character
  char text[MAX_CUE_NAME + 1]; // a raised one's
} wire_cue;

// An actor's cues are numbered from 1. The last in a list has its snapshot's `cue_total`.
typedef struct cue_list {
  wire_cue items[MAX_RECORD_CUES];
  int count;
} cue_list;

// The cues that the tracks passed on their way from one snapshot to another, in order of time.
// `from` is NULL for the first of all.
void mdi_infer_cues(const md25_character *character, const snapshot *from, const snapshot *to,
                    cue_list *cues);

// Whether a receiver would work out just these cues from the two snapshots.
bool mdi_cues_are_implied(const md25_character *character, const snapshot *from, const snapshot *to,
                          const cue_list *cues);

// Writes or reads the list and the snapshot's cue_total, after its tracks and parts.
void mdi_code_cues(coder *c, cue_list *cues);

#endif
