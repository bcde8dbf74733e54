#include "wire/history.h"

#include <string.h>

enum { SNAPSHOTS = HISTORY + 2 }; // the ring and the blank one

static size_t size_of_tracks(const md25_character *character) {
  return (size_t)character->track_count * sizeof(wire_track);
}

static size_t size_of_parts(const md25_character *character) {
  return (size_t)character->part_count * sizeof(wire_part);
}

size_t mdi_history_size(const md25_character *character) {
  size_t controls = character->has_bones ? sizeof(wire_controls) : 0;
  return SNAPSHOTS * (size_of_tracks(character) + size_of_parts(character) + controls);
}

void mdi_history_open(history *h, const md25_character *character, void *memory) {
  *h = (history){.character = character};
  wire_track *tracks = memory;
  wire_part *parts = (void *)((char *)memory + SNAPSHOTS * size_of_tracks(character));
  wire_controls *controls = (void *)((char *)parts + SNAPSHOTS * size_of_parts(character));
  for (int i = 0; i < SNAPSHOTS; i++) {
    *(i <= HISTORY ? &h->ring[i] : &h->blank) = (snapshot){
        .tracks = tracks, .parts = parts, .controls = character->has_bones ? controls + i : NULL};
    tracks += character->track_count;
    parts += character->part_count;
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
  snapshot own = *draft;
  *draft = *from;
  draft->tracks = own.tracks;
  draft->parts = own.parts;
  draft->controls = own.controls;
  if (draft->controls) *draft->controls = *from->controls;
  memcpy(draft->tracks, from->tracks, size_of_tracks(h->character));
  memcpy(draft->parts, from->parts, size_of_parts(h->character));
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
