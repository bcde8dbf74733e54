#include "wire/cue_list.h"

#include "pose/interpolate.h"

#include <stdlib.h>
#include <string.h>

enum { CLOSE_ENOUGH = UNITS_A_SECOND / 2000 }; // for an inferred time to stand for the true one

// ---- Inferring ---------------------------------------------------------------------------------

typedef struct inference {
  cue_list *cues;
  const track_info *info;
  int track;
} inference;

static void insert_cue(void *context, const char *name, double time) {
  const inference *in = context;
  cue_list *cues = in->cues;
  if (cues->count == MAX_RECORD_CUES) return;
  wire_cue found = {.time = mdi_to_units(time), .track = in->track, .name = name};
  int at = cues->count++;
  for (; at > 0 && cues->items[at - 1].time > found.time; at--)
    cues->items[at] = cues->items[at - 1];
  cues->items[at] = found;
}

static void infer_track(inference *in, const track *from, double last, const track *to,
                        double now) {
  // A scene may have come and gone in between.
  track middle = *to;
  double when = from && mdi_undo_fade(&middle, last) ? mdi_time_of_change(&middle) : last;
  if (when > last && when < now) {
    middle.began = middle.slots[0].start;
    infer_track(in, from, last, &middle, when);
    from = &middle;
    last = when;
  }
  mdi_find_cues(
      &(cue_search){&in->info->scenes, from, to, last, now, insert_cue, in, last, ENTRY_UNKNOWN});
}

// Most tracks play nothing that has a cue. A spare slot counts if undoing its fade makes it
// current.
static bool may_pass_cues(const wire_track *t, const scene_list *scenes) {
  for (int i = 0; i < MD25_SLOTS; i++) {
    const scene *playing = scene_at(scenes, t->slots[i].scene);
    if ((i == 0 || t->slots[i].fade_length > 0) && (playing->cue_count > 0 || playing->bones))
      return true;
  }
  return false;
}

void mdi_infer_cues(const md25_character *character, const snapshot *from, const snapshot *to,
                    cue_list *cues) {
  cues->count = 0;
  const snapshot *first = from ? from : to;
  for (int t = 0; t < character->track_count; t++) {
    if (!carries(to->form, character->tracks[t].in_third_person)) continue;
    inference in = {cues, &character->tracks[t], t};
    if (!may_pass_cues(&first->tracks[t], &in.info->scenes) &&
        !may_pass_cues(&to->tracks[t], &in.info->scenes))
      continue;
    track before = mdi_restore_track(&first->tracks[t], in.info),
          after = mdi_restore_track(&to->tracks[t], in.info);
    infer_track(&in, from ? &before : NULL, to_seconds(first->time), &after, to_seconds(to->time));
  }
}

static bool same_cues(const cue_list *inferred, const cue_list *cues) {
  for (int i = 0; i < inferred->count && i < cues->count; i++) {
    const wire_cue *a = &inferred->items[i], *b = &cues->items[i];
    if (a->track != b->track || strcmp(a->name, b->name) != 0) return false;
    if (llabs(a->time - b->time) > CLOSE_ENOUGH) return false;
  }
  return inferred->count == cues->count;
}

bool mdi_cues_are_implied(const md25_character *character, const snapshot *from, const snapshot *to,
                          const cue_list *cues) {
  cue_list inferred;
  mdi_infer_cues(character, from, to, &inferred);
  return from->cue_total + inferred.count == to->cue_total && same_cues(&inferred, cues);
}

// ---- Listing -----------------------------------------------------------------------------------

static void code_text(bit_stream *bits, char *text) {
  int length = mdi_code_below(bits, (int)strlen(text), MAX_CUE_NAME + 1);
  for (int i = 0; i < length; i++) text[i] = (char)mdi_code_bits(bits, (uint8_t)text[i], 8);
  text[length] = '\0';
  mdi_make_printable(text);
}

static const char *code_name(bit_stream *bits, const scene_list *scenes, const char *name) {
  cue_index at = mdi_find_cue(scenes, name);
  const scene *owner = &scenes->items[mdi_code_below(bits, at.scene, scenes->count)];
  if (owner->cue_count > 0) return owner->cues[mdi_code_below(bits, at.cue, owner->cue_count)].name;
  bits->failed = true;
  return NULL;
}

static void code_cue(coder *c, wire_cue *cue) {
  if (c->bits.in) *cue = (wire_cue){0};
  cue->time = mdi_code_time(c, cue->time);
  cue->track = mdi_code_below(&c->bits, cue->track + 1, c->character->track_count + 1) - 1;
  if (cue->track == RAISED) {
    code_text(&c->bits, cue->text);
  } else {
    cue->name = code_name(&c->bits, &c->character->tracks[cue->track].scenes, cue->name);
  }
}

// Usually the list is just what both ends can infer, and then it costs one bit.
static bool code_as_inferred(coder *c, cue_list *cues) {
  cue_list inferred;
  mdi_infer_cues(c->character, c->baseline, c->current, &inferred);
  int64_t total = c->baseline->cue_total + inferred.count;
  if (mdi_code_change(c, total != c->current->cue_total || !same_cues(&inferred, cues)))
    return false;
  c->current->cue_total = total;
  cues->count = inferred.count;
  memcpy(cues->items, inferred.items, (size_t)inferred.count * sizeof *cues->items);
  return true;
}

void mdi_code_cues(coder *c, cue_list *cues) {
  bool damaged = c->bits.in && c->bits.failed;
  if (c->since_baseline > 0 && !damaged && code_as_inferred(c, cues)) return;
  cues->count = mdi_code_count(&c->bits, cues->count, MAX_RECORD_CUES);
  int64_t listed_total = c->baseline->cue_total + cues->count;
  int64_t left_out = c->current->cue_total - listed_total;
  bool complete = code_flag(&c->bits, left_out == 0);
  c->current->cue_total =
      listed_total + (complete ? 0 : mdi_code_number(&c->bits, left_out, 0, LARGEST_TIME));
  if (c->current->cue_total > LARGEST_TIME) c->bits.failed = true;
  for (int i = 0; i < cues->count; i++) code_cue(c, &cues->items[i]);
}
