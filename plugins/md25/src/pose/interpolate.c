#include "pose/interpolate.h"

#include "pose/stride.h"

#include <math.h>

// Seconds: half of the unit that the wire rounds times to.
static const double rounding = 0.5 / 12000;

static bool is_after(double when, double time) {
  return when > time + rounding;
}

double mdi_time_of_change(const track *t) {
  double latest = t->slots[0].start;
  for (int i = 1; i < MD25_SLOTS; i++) {
    const slot *s = &t->slots[i];
    if (s->fade_length > 0 && s->fade_start > latest) latest = s->fade_start;
  }
  return latest;
}

// The two scenes of a move fade out as two slots, which have one start and one fade.
static void rejoin_move(track *t) {
  slot *first = &t->slots[0], *second = &t->slots[1];
  if (first->once || second->once || first->start != second->start || first->weight <= 0) return;
  if (first->fade_start != second->fade_start || first->fade_length != second->fade_length) return;
  if (second->weight <= 0) return;
  second->weight /= first->weight + second->weight;
  second->fade_length = 0;
  first->moves = second->moves = true;
}

bool mdi_undo_fade(track *t, double time) {
  if (t->slots[1].fade_length <= 0 || !is_after(t->slots[1].fade_start, time)) return false;
  for (int i = 1; i < MD25_SLOTS; i++) t->slots[i - 1] = t->slots[i];
  t->slots[MD25_SLOTS - 1] = (slot){.rate = 1};
  rejoin_move(t);
  return true;
}

typedef struct interval {
  const md25_character *character;
  const anim_state *earlier, *later;
  double start, time;
  double share; // of the way from one to the other
} interval;

static double lerp(const interval *in, double from, double to) {
  return from + (to - from) * in->share;
}

static double lerp_angle(const interval *in, double from, double to) {
  return from == to ? from : from + within_half_turn(to - from) * in->share;
}

// ---- Slots -------------------------------------------------------------------------------------

// Whether a track's latest change came by in->time. One with no time inside the interval, such as
// a write to `frame`, counts as coming at its end.
static bool has_happened(const interval *in, const track *changed) {
  double when = mdi_time_of_change(changed);
  return is_after(when, in->start) && !is_after(when, in->time);
}

static bool shows_whole_scene(const track *t, const scene_list *scenes, double since) {
  for (int i = 0; i < MD25_SLOTS; i++) {
    const slot *s = &t->slots[i];
    bool faded = s->fade_length > 0 && !is_after(s->fade_start + s->fade_length, since);
    bool shows = i == 0 || (s->weight != 0 && !faded);
    if (shows && scene_at(scenes, s->scene)->info.whole) return true;
  }
  return false;
}

static bool involves_whole_scene(const interval *in, int t) {
  const scene_list *scenes = &in->character->tracks[t].scenes;
  return shows_whole_scene(&in->earlier->tracks[t], scenes, in->start) ||
         shows_whole_scene(&in->later->tracks[t], scenes, in->start);
}

// Tracks that share a whole-body scene change over together, or the waist would open.
static const anim_state *source_of_whole_scenes(const interval *in) {
  for (int t = 0; t < in->character->track_count; t++) {
    const track *later = &in->later->tracks[t];
    if (!involves_whole_scene(in, t) || has_same_slots(&in->earlier->tracks[t], later)) continue;
    if (!has_happened(in, later)) return in->earlier;
  }
  return in->later;
}

// A track's slots at in->time. The later step's spare slots hold the scenes that came and went
// since the earlier one, so undoing its fades brings them back.
static track own_slots(const interval *in, int t) {
  track slots = in->later->tracks[t];
  while (mdi_undo_fade(&slots, in->time)) continue;
  return has_happened(in, &slots) ? slots : in->earlier->tracks[t];
}

// Weights that rules write directly have no fade to follow, so they are interpolated.
static void lerp_raw_weights(const interval *in, int t, track *shown) {
  const slot *from = in->earlier->tracks[t].slots, *to = in->later->tracks[t].slots;
  if (from[0].scene != to[0].scene || from[0].start != to[0].start) return;
  for (int i = 1; i < MD25_SLOTS; i++) {
    bool raw = from[i].fade_length <= 0 && to[i].fade_length <= 0 && !from[i].moves && !to[i].moves;
    if (!raw || from[i].scene != to[i].scene || from[i].weight == to[i].weight) continue;
    shown->slots[i] = from[i].weight != 0 ? from[i] : to[i];
    shown->slots[i].weight = lerp(in, from[i].weight, to[i].weight);
  }
}

typedef struct scene_share {
  int scene;
  double share;
} scene_share;

// Adds the scenes of a track's move to a list that has room for two more.
static int add_shares(scene_share *list, int count, const track *t, double weight) {
  double second = t->slots[1].moves ? t->slots[1].weight : 0;
  for (int i = 0; i < 2; i++) {
    int at = 0;
    while (at < count && list[at].scene != t->slots[i].scene) at++;
    if (at == count) list[count++] = (scene_share){t->slots[i].scene, 0};
    list[at].share += weight * (i == 0 ? 1 - second : second);
  }
  return count;
}

static scene_share take_heaviest(scene_share *list, int count) {
  scene_share *heaviest = list;
  for (int i = 1; i < count; i++) {
    if (list[i].share > heaviest->share) heaviest = &list[i];
  }
  scene_share taken = *heaviest;
  heaviest->share = 0;
  return taken;
}

static bool begins_a_fade(const interval *in, const track *later) {
  for (const slot *s = later->slots + 1; s < later->slots + MD25_SLOTS; s++) {
    if (s->fade_length > 0 && is_after(s->fade_start, in->start)) return true;
  }
  return false;
}

// A change of speed has no fade to follow either. If the speed has passed a scene's own, so that
// there are more than two scenes to weigh, the heaviest two show.
static void lerp_move(const interval *in, int t, track *shown) {
  const track *from = &in->earlier->tracks[t], *to = &in->later->tracks[t];
  if (!from->slots[0].moves || !to->slots[0].moves || !shown->slots[0].moves) return;
  if (has_same_slots(from, to) || begins_a_fade(in, to)) return;
  if (!mdi_has_room_for_partner(shown, in->time)) return;
  const scene_list *scenes = &in->character->tracks[t].scenes;
  scene_share list[4];
  int count = add_shares(list, add_shares(list, 0, from, 1 - in->share), to, in->share);
  scene_share first = take_heaviest(list, count), second = take_heaviest(list, count);
  if (first.scene != shown->slots[0].scene)
    shown->slots[0] = mdi_in_phase(shown->slots, scenes, first.scene, shown->slots[0].start);
  double share = second.share > 0 ? second.share / (first.share + second.share) : 0;
  mdi_set_partner(shown, scenes, second.scene, share, in->time);
}

static track track_between(const interval *in, int t, const anim_state *whole_source) {
  track shown = involves_whole_scene(in, t) ? whole_source->tracks[t] : own_slots(in, t);
  lerp_raw_weights(in, t, &shown);
  lerp_move(in, t, &shown);
  shown.aim = lerp(in, shown_aim(&in->earlier->tracks[t]), shown_aim(&in->later->tracks[t]));
  return shown;
}

// ---- Parts -------------------------------------------------------------------------------------

static part_state part_between(const interval *in, int index) {
  part_state shown = in->earlier->parts[index];
  for (const part_field *field = part_fields; field < part_fields + PART_FIELD_COUNT; field++) {
    double from = get_field(&shown, field), to = get_field(&in->later->parts[index], field);
    if (from == to) continue;
    if (field->kind == FIELD_ANGLE) set_field(&shown, field, lerp_angle(in, from, to));
    if (is_amount(field)) set_field(&shown, field, lerp(in, from, to));
  }
  return shown;
}

static md25_bone_control control_between(const interval *in, int index) {
  md25_bone_control shown = in->earlier->controls->items[index];
  const md25_bone_control *to = &in->later->controls->items[index];
  if (index >= in->later->controls->count || !has_same_target(&shown, to)) return shown;
  for (int i = 0; i < 3; i++) {
    shown.point[i] = (float)lerp(in, shown.point[i], to->point[i]);
    shown.angles[i] = (float)lerp_angle(in, shown.angles[i], to->angles[i]);
  }
  return shown;
}

anim_state mdi_interpolate(const step_pair *steps, double time, anim_storage *storage) {
  interval in = {steps->later->character, steps->earlier, steps->later, steps->start, time, 0};
  if (steps->end > steps->start)
    in.share = fmax(0, time - steps->start) / (steps->end - steps->start);
  anim_state shown = mdi_anim_state_in(storage, in.character);
  shown.clock_offset = in.later->clock_offset;
  const anim_state *whole_source = source_of_whole_scenes(&in);
  for (int t = 0; t < in.character->track_count; t++)
    shown.tracks[t] = track_between(&in, t, whole_source);
  for (int i = 0; i < in.character->part_count; i++) shown.parts[i] = part_between(&in, i);
  for (int i = 0; shown.controls && i < in.earlier->controls->count; i++)
    shown.controls->items[shown.controls->count++] = control_between(&in, i);
  return shown;
}
