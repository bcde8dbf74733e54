#include "wire/sender.h"

#include "wire/record.h"
#include "wire/rounder.h"
#include "wire/sent_log.h"

#include <stdio.h>
#include <string.h>

enum { WHOLE_RECORD_MEMORY = 4 * UNITS_A_SECOND }; // how far back a whole record's cues go

struct sender {
  rounder rounding;
  bool changed; // the actor may have, since the last snapshot
  int64_t cue_total;
  int64_t first_cue; // those before it are from before the clock went back
  int epoch;         // how many times the clock has gone back
  bool rewound;      // since the last snapshot

  // Times that were sent before the clock went back. A receiver's baseline for one may not be ours.
  int64_t ambiguous_from, ambiguous_until; // exclusive

  sent_log sent;
  wire_cue cues[MAX_RECORD_CUES]; // a ring
};

sender *mdi_sender_new(const md25_host *host, const md25_character *character) {
  size_t snapshot_size = mdi_snapshot_size(character);
  sender *s = mdi_allocate(host, sizeof *s + snapshot_size + mdi_rounder_size(character));
  if (!s) return NULL;
  mdi_log_open(&s->sent, character, s + 1);
  s->rounding = mdi_rounder_in((char *)(s + 1) + snapshot_size, character);
  return s;
}

void mdi_sender_free(sender *s, const md25_host *host) {
  if (s) mdi_log_close(&s->sent, host);
  mdi_free(host, s);
}

void mdi_sender_note_change(sender *s) {
  s->changed = true;
}

void mdi_sender_rebind(sender *s, const md25_character *character) {
  for (wire_cue *cue = s->cues; cue < s->cues + MAX_RECORD_CUES; cue++) {
    if (!cue->name) continue;
    cue_index at = mdi_find_cue(&s->sent.character->tracks[cue->track].scenes, cue->name);
    cue->name = character->tracks[cue->track].scenes.items[at.scene].cues[at.cue].name;
  }
  s->sent.character = character;
  reset_rounder(&s->rounding); // models and skins may have other numbers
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
  int64_t sent = s->sent.newest.cue_total;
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
  const log_entry *oldest = log_entry_at(&s->sent, s->sent.count - 1),
                  *newest = log_entry_at(&s->sent, 0);
  drop_unsent_cues(s, time, false);
  if (newest->cue_total > s->first_cue) s->first_cue = newest->cue_total;
  bool overlaps = s->ambiguous_from < s->ambiguous_until && oldest->time < s->ambiguous_until;
  if (!overlaps || oldest->time <= s->ambiguous_from) s->ambiguous_from = oldest->time - 1;
  if (!overlaps || newest->time >= s->ambiguous_until) s->ambiguous_until = newest->time + 1;
  // After a short rollback, receivers just wait for a later time, and so do not jump back.
  bool is_replay = s->rewound && newest->time - time <= UNITS_A_SECOND;
  if (!is_replay && s->epoch < LAST_EPOCH) s->epoch++;
  mdi_log_clear(&s->sent);
  reset_rounder(&s->rounding);
}

// ---- Sending -----------------------------------------------------------------------------------

static bool take_snapshot(sender *s, const md25_host *host, const anim_state *anim, double now) {
  snapshot_storage storage;
  snapshot taken = mdi_snapshot_in_storage(&storage, anim->character);
  mdi_copy_snapshot(&taken, &s->sent.newest, anim->character);
  taken.time = mdi_to_units(now);
  taken.epoch = s->epoch;
  taken.cue_total = s->cue_total;
  mdi_round_anim_state(&s->rounding, anim, now, &taken);
  if (mdi_log_add(&s->sent, host, &taken)) return true;
  reset_rounder(&s->rounding);
  return false;
}

bool mdi_sender_capture(sender *s, const md25_host *host, const anim_state *anim, double now) {
  int64_t time = mdi_to_units(now);
  const snapshot *newest = s->sent.count > 0 ? &s->sent.newest : NULL;
  if (newest && newest->time == time && !s->rewound) return true;
  if (newest && newest->time >= time) {
    forget_sent(s, time);
  } else if (newest) { // the clock may still have gone back, while the actor was not being sent
    drop_unsent_cues(s, time, s->rewound);
  }
  if (!s->changed && rounds_as_before(&s->rounding, now)) {
    mdi_log_repeat(&s->sent, time, s->cue_total);
  } else if (!take_snapshot(s, host, anim, now)) {
    return false;
  }
  s->changed = s->rewound = false;
  return true;
}

// Lists at most `most` of the latest cues that the receiver may lack.
static void list_cues(const sender *s, const snapshot *baseline, int most, cue_list *cues) {
  const snapshot *newest = &s->sent.newest;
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

// Sees that an idle actor's record is empty, without writing it.
static bool has_no_news(const sender *s, const snapshot *baseline, const snapshot *newest,
                        const cue_list *cues) {
  if (baseline->tracks != newest->tracks) return false; // see mdi_log_recall
  return newest->form.mode == MD25_WIRE_CLASSIC ||
         mdi_cues_are_implied(s->sent.character, baseline, newest, cues);
}

int mdi_sender_encode(const sender *s, wire_form form, double acknowledged, uint8_t *bytes,
                      int capacity) {
  int64_t known = mdi_to_units(acknowledged);
  bool ambiguous = known > s->ambiguous_from && known < s->ambiguous_until;
  int age = ambiguous ? -1 : mdi_log_find(&s->sent, known);
  if (age == 0) return 0;
  snapshot_storage storage;
  snapshot newest = s->sent.newest, recalled;
  newest.form = form;
  if (age > 0) recalled = mdi_log_recall(&s->sent, age, &storage);
  const snapshot *baseline = age > 0 ? &recalled : NULL;
  cue_list cues;
  list_cues(s, baseline, MAX_RECORD_CUES, &cues);
  if (baseline && has_no_news(s, baseline, &newest, &cues)) return 0;

  const md25_character *character = s->sent.character;
  int largest = character->wire.max_record_size;
  if (capacity < largest)
    return mdi_write_record(character, baseline, &newest, &cues, bytes, capacity);
  // Only cues can take a record past its largest size, and then the oldest are left out.
  int size;
  while ((size = mdi_write_record(character, baseline, &newest, &cues, bytes, largest)) < 0 &&
         cues.count > 0) {
    list_cues(s, baseline, cues.count * 7 / 8, &cues);
  }
  return size;
}
