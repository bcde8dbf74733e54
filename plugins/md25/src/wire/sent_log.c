#include "wire/sent_log.h"

#include <string.h>

void mdi_log_open(sent_log *log, const md25_character *character, void *memory) {
  *log = (sent_log){.character = character, .newest = mdi_snapshot_in(memory, character)};
}

void mdi_log_close(sent_log *log, const md25_host *host) {
  mdi_free(host, log->changes);
}

void mdi_log_clear(sent_log *log) {
  log->count = log->first_change = log->change_end = 0;
}

int mdi_log_find(const sent_log *log, int64_t time) {
  for (int age = 0; age < log->count; age++) {
    if (log_entry_at(log, age)->time == time) return age;
  }
  return -1;
}

// ---- Adding ------------------------------------------------------------------------------------

static void add_entry(sent_log *log, log_entry added) {
  if (log->count == HISTORY) {
    log->oldest = (log->oldest + 1) % HISTORY;
    log->count--;
    log->first_change += log->ring[log->oldest].change_count;
    log->ring[log->oldest].change_count = 0;
  }
  log->ring[(log->oldest + log->count++) % HISTORY] = added;
  log->newest.time = added.time;
  log->newest.cue_total = added.cue_total;
}

// Takes back the room of forgotten changes if that gains a quarter, and otherwise asks for more.
static bool make_room(sent_log *log, const md25_host *host) {
  if (log->first_change > log->change_capacity / 4) {
    log->change_end -= log->first_change;
    memmove(log->changes, log->changes + log->first_change,
            (size_t)log->change_end * sizeof *log->changes);
    log->first_change = 0;
  }
  word_change *changes =
      mdi_grow(host, log->changes, log->change_end, &log->change_capacity, sizeof *changes);
  if (changes) log->changes = changes;
  return changes != NULL;
}

// Notes the words of one of the newest's arrays that differ in `next`, and counts them in `noted`.
static bool note_changes(sent_log *log, const md25_host *host, int array, const char *next,
                         int *noted) {
  snapshot_array was = mdi_snapshot_array(&log->newest, log->character, array);
  for (size_t item = 0; item < was.size; item += was.item_size) {
    if (memcmp(was.bytes + item, next + item, was.item_size) == 0) continue;
    for (size_t at = item; at < item + was.item_size; at += sizeof(uint32_t)) {
      if (memcmp(was.bytes + at, next + at, sizeof(uint32_t)) == 0) continue;
      if (log->change_end == log->change_capacity && !make_room(log, host)) return false;
      word_change *change = &log->changes[log->change_end++];
      *change = (word_change){(uint16_t)array, (uint16_t)(at / sizeof(uint32_t)), 0};
      memcpy(&change->was, was.bytes + at, sizeof change->was);
      ++*noted;
    }
  }
  return true;
}

bool mdi_log_add(sent_log *log, const md25_host *host, const snapshot *taken) {
  int noted = 0;
  for (int i = 0; i < SNAPSHOT_ARRAYS && log->count > 0; i++) {
    if (!note_changes(log, host, i, mdi_snapshot_array(taken, log->character, i).bytes, &noted)) {
      log->change_end -= noted;
      return false;
    }
  }
  mdi_copy_snapshot(&log->newest, taken, log->character);
  add_entry(log, (log_entry){taken->time, taken->cue_total, noted});
  return true;
}

void mdi_log_repeat(sent_log *log, int64_t time, int64_t cue_total) {
  add_entry(log, (log_entry){time, cue_total, 0});
}

// ---- Recalling ---------------------------------------------------------------------------------

static void undo_changes(const sent_log *log, int count, snapshot *in) {
  char *arrays[SNAPSHOT_ARRAYS];
  for (int i = 0; i < SNAPSHOT_ARRAYS; i++)
    arrays[i] = mdi_snapshot_array(in, log->character, i).bytes;
  for (int i = 1; i <= count; i++) {
    const word_change *change = &log->changes[log->change_end - i];
    memcpy(arrays[change->array] + change->word * sizeof(uint32_t), &change->was, sizeof(uint32_t));
  }
}

snapshot mdi_log_recall(const sent_log *log, int age, snapshot_storage *storage) {
  int changes = 0;
  for (int i = 0; i < age; i++) changes += log_entry_at(log, i)->change_count;
  snapshot recalled = log->newest;
  if (changes > 0) {
    recalled = mdi_snapshot_in_storage(storage, log->character);
    mdi_copy_snapshot(&recalled, &log->newest, log->character);
    undo_changes(log, changes, &recalled);
  }
  recalled.time = log_entry_at(log, age)->time;
  recalled.cue_total = log_entry_at(log, age)->cue_total;
  return recalled;
}
