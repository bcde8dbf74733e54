#include "wire/history.h"

enum { SNAPSHOTS = HISTORY + 2 }; // the ring and the blank one

size_t mdi_history_size(const md25_character *character) {
  return SNAPSHOTS * mdi_snapshot_size(character);
}

void mdi_history_open(history *h, const md25_character *character, void *memory) {
  *h = (history){.character = character};
  for (size_t i = 0; i < SNAPSHOTS; i++) {
    *(i <= HISTORY ? &h->ring[i] : &h->blank) =
        mdi_snapshot_in((char *)memory + i * mdi_snapshot_size(character), character);
  }
}

const snapshot *mdi_newest_snapshot(const history *h) {
  return h->count > 0 ? snapshot_at(h, h->count - 1) : NULL;
}

const snapshot *mdi_snapshot_before(const history *h, int64_t time) {
  for (int i = h->count - 1; i >= 0; i--) {
    if (snapshot_at(h, i)->time < time) return snapshot_at(h, i);
  }
  return NULL;
}

const snapshot *mdi_find_snapshot(const history *h, int64_t time) {
  for (int i = h->count - 1; i >= 0; i--) {
    if (snapshot_at(h, i)->time == time) return snapshot_at(h, i);
  }
  return NULL;
}

snapshot *mdi_draft_snapshot(history *h, const snapshot *from) {
  snapshot *draft = &h->ring[(h->oldest + h->count) % (HISTORY + 1)];
  mdi_copy_snapshot(draft, from, h->character);
  return draft;
}

void mdi_keep_draft(history *h) {
  snapshot *draft = &h->ring[(h->oldest + h->count) % (HISTORY + 1)], kept = *draft;
  while (h->count > 0 && mdi_newest_snapshot(h)->time >= kept.time) h->count--;
  snapshot *last = &h->ring[(h->oldest + h->count) % (HISTORY + 1)];
  *draft = *last;
  *last = kept;
  if (h->count < HISTORY) {
    h->count++;
  } else {
    h->oldest = (h->oldest + 1) % (HISTORY + 1);
  }
}
