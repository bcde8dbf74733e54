#include "wire/sender.h"

#include "wire/record.h"

#include <stdio.h>
#include <string.h>

enum { WHOLE_RECORD_MEMORY = 4 * UNITS_A_SECOND }; // how far back a whole record's cues go

struct sender {
  history sent;
  wire_cue cues[MAX_RECORD_CUES]; // a ring
  int64_t cue_total;
  int64_t first_cue; // those before it are from before the clock went back
  int epoch;         // how many times the clock has gone back
  bool rewound;      // since the last snapshot

  // Times that were sent before the clock went back. A receiver's baseline for one may not be ours.
  int64_t ambiguous_from, ambiguous_until; // exclusive
};

sender *mdi_sender_new(const md25_host *host, const md25_character *character) {
  sender *s = mdi_allocate(host, sizeof *s + mdi_history_size(character));
  if (s) mdi_history_open(&s->sent, character, s + 1);
  return s;
}

void mdi_sender_rebind(sender *s, const md25_character *character) {
  for (wire_cue *cue = s->cues; cue < s->cues + MAX_RECORD_CUES; cue++) {
    if (!cue->name) continue;
    cue_index at = mdi_find_cue(&s->sent.character->tracks[cue->track].scenes, cue->name);
    cue->name = character->tracks[cue->track].scenes.items[at.scene].cues[at.cue].name;
  }
  s->sent.character = character;
}

void mdi_sender_note_cue(sender *s, const md25_cue *cue) {
  const md25_character *character = s->sent.character;
  wire_cue *noted = &s->cues[s->cue_total++ % MAX_RECORD_CUES];
  *noted = (wire_cue){.time = mdi_to_units(cue->time), .track = RAISED};
  if (!cue->part) snprintf(noted->text, sizeof noted->text, "%s", cue->name);
  for (int i = 0; cue->part && i < character->part_count; i++) {
    if (character->parts[i].info.name != cue->part) continue;
    noted->track = character->parts[i].track;
    noted->name = cue->name;
  }
}

// ---- Going back in time ------------------------------------------------------------------------

static int64_t oldest_cue(const sender *s) {
  int64_t in_ring = s->cue_total - MAX_RECORD_CUES;
  return in_ring > s->first_cue ? in_ring : s->first_cue;
}

static bool is_same_cue(const wire_cue *a, const wire_cue *b) {
  return a->time == b->time && a->track == b->track &&
         strcmp(a->name ? a->name : a->text, b->name ? b->name : b->text) == 0;
}

// Drops the unsent cues that come after `latest`, and if `drop_repeats` those that a replay has
// given a second time.
static void drop_unsent_cues(sender *s, int64_t latest, bool drop_repeats) {
  s->first_cue = oldest_cue(s); // dropping cues must not expose overwritten ones
  int64_t sent = mdi_newest_snapshot(&s->sent)->cue_total;
  if (sent < s->first_cue) sent = s->first_cue;
  int64_t kept = sent;
  for (int64_t i = sent; i < s->cue_total; i++) {
    wire_cue cue = s->cues[i % MAX_RECORD_CUES];
    bool dropped = cue.time > latest;
    for (int64_t k = s->first_cue; drop_repeats && k < sent; k++)
      dropped |= is_same_cue(&cue, &s->cues[k % MAX_RECORD_CUES]);
    if (!dropped) s->cues[kept++ % MAX_RECORD_CUES] = cue;
  }
  s->cue_total = kept;
}

void mdi_sender_rewind(sender *s, double time) {
  drop_unsent_cues(s, mdi_to_units(time), false);
  s->rewound = true;
}

// Forgets what has been sent, as the clock has gone back to a time no later than one that was sent.
static void forget_sent(sender *s, int64_t time) {
  const snapshot *oldest = snapshot_at(&s->sent, 0), *newest = mdi_newest_snapshot(&s->sent);
  drop_unsent_cues(s, time, false);
  if (newest->cue_total > s->first_cue) s->first_cue = newest->cue_total;
  bool overlaps = s->ambiguous_from < s->ambiguous_until && oldest->time < s->ambiguous_until;
  if (!overlaps || oldest->time <= s->ambiguous_from) s->ambiguous_from = oldest->time - 1;
  if (!overlaps || newest->time >= s->ambiguous_until) s->ambiguous_until = newest->time + 1;
  s->sent.count = 0;
  // After a short rollback, receivers just wait for a later time, and so do not jump back.
  bool is_replay = s->rewound && newest->time - time <= UNITS_A_SECOND;
  if (!is_replay && s->epoch < LAST_EPOCH) s->epoch++;
}

// ---- Sending -----------------------------------------------------------------------------------

void mdi_sender_capture(sender *s, const anim_state *anim, double now) {
  int64_t time = mdi_to_units(now);
  const snapshot *newest = mdi_newest_snapshot(&s->sent);
  if (newest && newest->time == time && !s->rewound) return;
  if (newest && newest->time >= time) {
    forget_sent(s, time);
  } else if (newest) { // the clock may still have gone back, while the actor was not being sent
    drop_unsent_cues(s, time, s->rewound);
  }
  s->rewound = false;
  snapshot *taken = mdi_draft_snapshot(&s->sent, &s->sent.blank);
  taken->time = time;
  taken->epoch = s->epoch;
  taken->cue_total = s->cue_total;
  for (int t = 0; t < anim->character->track_count; t++) {
    track on_host_clock = anim->tracks[t];
    for (int i = 0; i < MD25_SLOTS; i++) {
      on_host_clock.slots[i].start -= anim->clock_offset;
      on_host_clock.slots[i].fade_start -= anim->clock_offset;
    }
    taken->tracks[t] = mdi_round_track(&on_host_clock, &anim->character->tracks[t], now);
  }
  for (int i = 0; i < anim->character->part_count; i++) taken->parts[i] = mdi_round_part(anim, i);
  for (int i = 0; anim->controls && i < anim->controls->count; i++) {
    taken->controls->items[taken->controls->count++] = mdi_round_control(&anim->controls->items[i]);
  }
  mdi_keep_draft(&s->sent);
}

// Lists at most `most` of the latest cues that the receiver may lack.
static void list_cues(const sender *s, const snapshot *baseline, int most, cue_list *cues) {
  const snapshot *newest = mdi_newest_snapshot(&s->sent);
  int64_t end = newest->cue_total, first = end;
  while (end - first < most && first > (baseline ? baseline->cue_total : 0) &&
         first > oldest_cue(s)) {
    int64_t age = newest->time - s->cues[(first - 1) % MAX_RECORD_CUES].time;
    if (!baseline && age > WHOLE_RECORD_MEMORY) break;
    first--;
  }
  cues->count = (int)(end - first);
  for (int i = 0; i < cues->count; i++) cues->items[i] = s->cues[(first + i) % MAX_RECORD_CUES];
}

int mdi_sender_encode(sender *s, wire_form form, double acknowledged, uint8_t *bytes,
                      int capacity) {
  int64_t known = mdi_to_units(acknowledged);
  bool ambiguous = known > s->ambiguous_from && known < s->ambiguous_until;
  const snapshot *baseline = ambiguous ? NULL : mdi_find_snapshot(&s->sent, known);
  if (baseline == mdi_newest_snapshot(&s->sent)) return 0;
  int largest = s->sent.character->wire.max_record_size;
  cue_list cues;
  list_cues(s, baseline, MAX_RECORD_CUES, &cues);
  if (capacity < largest) return mdi_write_record(&s->sent, baseline, form, &cues, bytes, capacity);
  // Only cues can take a record past its largest size, and then the oldest are left out.
  int size;
  while ((size = mdi_write_record(&s->sent, baseline, form, &cues, bytes, largest)) < 0 &&
         cues.count > 0) {
    list_cues(s, baseline, cues.count * 7 / 8, &cues);
  }
  return size;
}
