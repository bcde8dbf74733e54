// The snapshots that a sender has taken of one actor. Only the newest is kept whole. Each earlier
// one is a list of the words that the next overwrote, so an actor that does not change costs
// little.
#ifndef MD25_WIRE_SENT_LOG_H
#define MD25_WIRE_SENT_LOG_H

#include "wire/snapshot.h"

typedef struct log_entry {
  int64_t time, cue_total; // as in its snapshot
  int change_count;        // of words that differ from the entry before; 0 in the oldest
} log_entry;

typedef struct word_change {
  uint16_t array, word; // which of a snapshot's arrays, and how far into it
  uint32_t was;
} word_change;

typedef struct sent_log {
  const md25_character *character;
  snapshot newest;
  int oldest, count;
  word_change *changes; // all the entries', oldest first, from first_change up to change_end
  int first_change, change_end, change_capacity;
  log_entry ring[HISTORY];
} sent_log;

// `memory` is for the newest snapshot: see mdi_snapshot_in.
void mdi_log_open(sent_log *log, const md25_character *character, void *memory);
void mdi_log_close(sent_log *log, const md25_host *host);
void mdi_log_clear(sent_log *log);

// 0 is the newest.
static inline const log_entry *log_entry_at(const sent_log *log, int age) {
  return &log->ring[(unsigned)(log->oldest + log->count - 1 - age) % HISTORY];
}

// The age of the entry for a time, or -1.
int mdi_log_find(const sent_log *log, int64_t time);

// Adds a snapshot that is later than the newest. Returns false, with nothing added, if memory has
// run out, which it cannot while the log is empty.
bool mdi_log_add(sent_log *log, const md25_host *host, const snapshot *taken);

// Adds the newest again, as of a later time.
void mdi_log_repeat(sent_log *log, int64_t time, int64_t cue_total);

// An entry's snapshot. It has the newest's own arrays if they have not changed since.
snapshot mdi_log_recall(const sent_log *log, int age, snapshot_storage *storage);

#endif
