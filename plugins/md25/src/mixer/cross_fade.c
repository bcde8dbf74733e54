#include "mixer/cross_fade.h"

#include "pose/fade.h"

#include <math.h>

enum { SPARE_SLOTS = MD25_SLOTS - 1 };

// The scenes that are on their way out, newest first.
typedef struct outgoing {
  slot slots[MD25_SLOTS];
  bool whole[MD25_SLOTS];
  int count;
} outgoing;

static void begin_fade(slot *s, double weight, fade over) {
  s->weight = weight;
  s->fade_start = over.start;
  s->fade_length = over.length;
}

static int count_whole(const outgoing *out) {
  int count = 0;
  for (int i = 0; i < out->count; i++) count += out->whole[i];
  return count;
}

// Frees a slot by giving the lightest scene's weight to the heaviest, among the scenes that are
// @whole or among the rest. Keeping those apart leaves the total weight of whole-body scenes, and
// so the waist, where it was.
static void merge_lightest(outgoing *out, bool whole, fade over) {
  double weights[MD25_SLOTS] = {0};
  int lightest = -1, heaviest = -1;
  for (int i = 0; i < out->count; i++) {
    if (out->whole[i] != whole) continue;
    weights[i] = mdi_fading_weight(&out->slots[i], over.start);
    if (lightest < 0 || weights[i] < weights[lightest] + 1e-9) lightest = i;
  }
  for (int i = 0; i < out->count; i++) {
    if (out->whole[i] != whole || i == lightest) continue;
    if (heaviest < 0 || weights[i] > weights[heaviest] + 1e-9) heaviest = i;
  }
  if (lightest < 0 || heaviest < 0) return;
  begin_fade(&out->slots[heaviest], weights[heaviest] + weights[lightest], over);
  out->count--;
  for (int i = lightest; i < out->count; i++) {
    out->slots[i] = out->slots[i + 1];
    out->whole[i] = out->whole[i + 1];
  }
}

// A fade that is under way keeps its own pace, so that a change in one part cannot alter how fast a
// whole-body scene leaves it. Entering a whole-body scene happens to every part at once, and puts
// everything on the one new fade, so that the scene comes in at the same pace in each.
static outgoing collect_outgoing(const track *t, const scene_list *scenes, fade over,
                                 bool entering_whole) {
  double weights[MD25_SLOTS];
  mdi_slot_weights(t->slots, over.start, weights);
  outgoing out = {.count = 0};
  for (int i = 0; i < MD25_SLOTS; i++) {
    if (weights[i] < 1e-9) continue;
    slot *s = &out.slots[out.count];
    *s = t->slots[i];
    if (i == 0 || entering_whole || s->fade_length <= 0) begin_fade(s, weights[i], over);
    out.whole[out.count++] = scene_at(scenes, s->scene)->info.whole;
  }
  return out;
}

// A cut from one of a part's own scenes to another must leave a departing whole-body scene alone.
static void keep_only_whole_fades(outgoing *out) {
  int kept = 0;
  for (int i = 0; i < out->count; i++) {
    if (!out->whole[i] || out->slots[i].fade_length <= 0) continue;
    out->slots[kept] = out->slots[i];
    out->whole[kept++] = true;
  }
  out->count = kept;
}

// A masked scene needs the track's stance beneath it (see mdi_stance_slot). The stance is kept in a
// spare slot whose fade has ended, since that weighs nothing and yet is sent over the wire.
static void keep_stance(outgoing *out, const track *t, const scene_list *scenes, fade over) {
  for (int i = 0; i < out->count; i++) {
    if (!scene_at(scenes, out->slots[i].scene)->bones) return;
  }
  for (int i = 0; i < MD25_SLOTS; i++) {
    if (scene_at(scenes, t->slots[i].scene)->bones) continue;
    if (out->count == SPARE_SLOTS) merge_lightest(out, false, over);
    out->slots[out->count] = t->slots[i];
    begin_fade(&out->slots[out->count++], 1, (fade){over.start - 2, 1});
    return;
  }
}

void mdi_cross_fade(track *t, const scene_list *scenes, slot incoming, fade over) {
  bool whole = scene_at(scenes, incoming.scene)->info.whole;
  outgoing out = collect_outgoing(t, scenes, over, whole);
  if (over.length <= 0) keep_only_whole_fades(&out);
  // One spare slot is kept for the part's own scenes, which differ from part to part.
  while (count_whole(&out) > SPARE_SLOTS - 1) merge_lightest(&out, true, over);
  if (out.count > SPARE_SLOTS) merge_lightest(&out, false, over);

  if (scene_at(scenes, incoming.scene)->bones) keep_stance(&out, t, scenes, over);

  slot former = t->slots[0];
  t->slots[0] = incoming;
  for (int i = 1; i < MD25_SLOTS; i++) {
    if (i <= out.count) t->slots[i] = out.slots[i - 1];
    if (i > out.count) begin_fade(&t->slots[i], 0, (fade){0, 0});
  }
  if (out.count == 0) t->slots[1] = former;
  for (int i = 1; i < MD25_SLOTS; i++) t->slots[i].moves = false;
  t->began = incoming.start;
  t->cue_lead = 0;
  if (!whole) t->last_own_scene = incoming.scene;
}

bool mdi_free_a_slot(track *t, const scene_list *scenes, double time) {
  outgoing out = {.count = SPARE_SLOTS};
  fade over = {time, 0};
  for (int i = 0; i < SPARE_SLOTS; i++) {
    const slot *s = &t->slots[i + 1];
    out.slots[i] = *s;
    out.whole[i] = scene_at(scenes, s->scene)->info.whole;
    over.length = fmax(over.length, s->fade_start + s->fade_length - time);
  }
  if (count_whole(&out) > 1) return false;
  merge_lightest(&out, false, over);
  for (int i = 0; i < out.count; i++) t->slots[i + 1] = out.slots[i];
  begin_fade(&t->slots[SPARE_SLOTS], 0, (fade){0, 0});
  return true;
}

void mdi_change_rate(track *t, const scene_list *scenes, double rate, double time) {
  slot *s = &t->slots[0];
  if (s->rate == rate) return;
  const md25_scene *playing = &scene_at(scenes, s->scene)->info;
  s->pos = mdi_slot_position(s, playing, time);
  bool turns = s->rate * rate <= 0; // a scene that waited past its end sets off from the end
  if (turns && !loops(s, playing)) s->pos = fmax(0, fmin(s->pos, playing->count - 1));
  s->start = fmax(s->start, time);
  s->rate = rate;
}

void mdi_cancel_fades(track *t) {
  for (int i = 1; i < MD25_SLOTS; i++) {
    if (t->slots[i].fade_length > 0) begin_fade(&t->slots[i], 0, (fade){0, 0});
  }
}
