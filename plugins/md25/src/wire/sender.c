#include "wire/sender.h"

#include "wire/record.h"

#include <stdio.h>

enum { WHOLE_RECORD_MEMORY = 4 * UNITS_A_SECOND }; // how far back a whole record's cues go

struct sender {
  history sent;
  wire_cue cues[MAX_RECORD_CUES]; // a ring
  int64_t cue_total;
};

sender *mdi_sender_new(const md25_host *host, const md25_character *character) {
  sender *s = mdi_allocate(host, sizeof *s + mdi_history_size(character));
  if (s) mdi_history_open(&s->sent, character, s + 1);
  return s;
}

void mdi_sender_rebind(sender *s, const md25_character *character) {
  for (wire_cue *cue = s->cues; cue < s->cues + MAX_RECORD_CUES; cue++) {
    if (!cue->name) continue;
    cue_place at = mdi_find_cue(&s->sent.character->tracks[cue->track].scenes, cue->name);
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

void mdi_sender_capture(sender *s, const figure *f, double now) {
  int64_t time = mdi_to_units(now);
  const snapshot *newest = mdi_newest_snapshot(&s->sent);
  if (newest && newest->time == time) return;
  if (newest && newest->time > time) s->sent.count = 0; // the host has turned its clock back
  snapshot *taken = mdi_draft_snapshot(&s->sent, &s->sent.blank);
  taken->time = time;
  taken->cue_total = s->cue_total;
  for (int t = 0; t < f->character->track_count; t++) {
    taken->tracks[t] = mdi_round_track(&f->tracks[t], &f->character->tracks[t]);
  }
  for (int i = 0; i < f->character->part_count; i++) taken->parts[i] = mdi_round_part(f, i);
  for (int i = 0; f->controls && i < f->controls->count; i++) {
    taken->controls->items[taken->controls->count++] = mdi_round_control(&f->controls->items[i]);
  }
  mdi_keep_draft(&s->sent);
}

// Lists at most `most` of the latest cues that the receiver may lack.
static void list_cues(const sender *s, const snapshot *baseline, int most, cue_list *cues) {
  const snapshot *newest = mdi_newest_snapshot(&s->sent);
  int64_t end = newest->cue_total, first = end;
  while (end - first < most && first > (baseline ? baseline->cue_total : 0) &&
         first > s->cue_total - MAX_RECORD_CUES) {
    int64_t age = newest->time - s->cues[(first - 1) % MAX_RECORD_CUES].time;
    if (!baseline && age > WHOLE_RECORD_MEMORY) break;
    first--;
  }
  cues->count = (int)(end - first);
  for (int i = 0; i < cues->count; i++) cues->items[i] = s->cues[(first + i) % MAX_RECORD_CUES];
}

int mdi_sender_encode(sender *s, wire_form form, double acknowledged, uint8_t *bytes,
                      int capacity) {
  const snapshot *baseline = mdi_find_snapshot(&s->sent, mdi_to_units(acknowledged));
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
