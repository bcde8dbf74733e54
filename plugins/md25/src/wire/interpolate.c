#include "wire/interpolate.h"

#include "pose/fade.h"
#include "wire/delta.h"

#include <math.h>

static bool is_after(int64_t units, double time) {
  return (double)units > time * UNITS_A_SECOND + 0.5;
}

int64_t mdi_time_of_change(const wire_track *t) {
  int64_t latest = t->slots[0].start;
  for (int i = 1; i < MD25_SLOTS; i++) {
    const wire_slot *s = &t->slots[i];
    if (s->fade_length > 0 && s->fade_start > latest) latest = s->fade_start;
  }
  return latest;
}

bool mdi_undo_fade(wire_track *t, double time) {
  if (t->slots[1].fade_length == 0 || !is_after(t->slots[1].fade_start, time)) return false;
  for (int i = 1; i < MD25_SLOTS; i++) t->slots[i - 1] = t->slots[i];
  t->slots[MD25_SLOTS - 1] = (wire_slot){0};
  return true;
}

// ---- Slots -------------------------------------------------------------------------------------

typedef struct interval {
  const md25_character *character;
  const snapshot *earlier, *later;
  double time;
  double share; // of the way from one to the other
} interval;

// Whether a track's latest change came by in->time. One with no time inside the interval, such as
// a write to `frame`, counts as coming at its end.
static bool has_happened(const interval *in, const wire_track *changed) {
  int64_t when = mdi_time_of_change(changed);
  return when > in->earlier->time && !is_after(when, in->time);
}

static bool shows_whole_scene(const wire_track *t, const scene_list *scenes, int64_t since) {
  for (int i = 0; i < MD25_SLOTS; i++) {
    const wire_slot *s = &t->slots[i];
    bool faded = s->fade_length > 0 && s->fade_start + s->fade_length <= since;
    bool shows = i == 0 || (s->weight != 0 && !faded);
    if (shows && scenes->items[s->scene].info.whole) return true;
  }
  return false;
}

static bool involves_whole_scene(const interval *in, int t) {
  const scene_list *scenes = &in->character->tracks[t].scenes;
  return shows_whole_scene(&in->earlier->tracks[t], scenes, in->earlier->time) ||
         shows_whole_scene(&in->later->tracks[t], scenes, in->earlier->time);
}

// Tracks that share a whole-body scene change over together, or the waist would open.
static const snapshot *source_of_whole_scenes(const interval *in) {
  for (int t = 0; t < in->character->track_count; t++) {
    const wire_track *later = &in->later->tracks[t];
    if (!carries(in->later->form, in->character->tracks[t].in_third_person)) continue;
    if (!involves_whole_scene(in, t) || mdi_same_slots(&in->earlier->tracks[t], later)) continue;
    if (!has_happened(in, later)) return in->earlier;
  }
  return in->later;
}

// A track's slots at in->time. The later snapshot's spare slots hold the scenes that came and went
// since the earlier one, so undoing its fades brings them back.
static wire_track own_slots(const interval *in, int t) {
  wire_track slots = in->later->tracks[t];
  while (mdi_undo_fade(&slots, in->time)) continue;
  return has_happened(in, &slots) ? slots : in->earlier->tracks[t];
}

// Weights that rules write directly have no fade to follow, so they are interpolated.
static void lerp_raw_weights(const interval *in, int t, track *shown) {
  const wire_slot *from = in->earlier->tracks[t].slots, *to = in->later->tracks[t].slots;
  if (from[0].scene != to[0].scene || from[0].start != to[0].start) return;
  for (int i = 1; i < MD25_SLOTS; i++) {
    bool raw = from[i].fade_length == 0 && to[i].fade_length == 0;
    if (!raw || from[i].scene != to[i].scene || from[i].weight == to[i].weight) continue;
    const snapshot *source = from[i].weight != 0 ? in->earlier : in->later;
    shown->slots[i] = mdi_restore_track(&source->tracks[t], &in->character->tracks[t]).slots[i];
    shown->slots[i].weight =
        (from[i].weight * (1 - in->share) + to[i].weight * in->share) / FULL_WEIGHT;
  }
}

// Rounded times can leave fades that total a little over 1.
static void trim_fades(track *t, double time) {
  double fading = 0;
  for (int i = 1; i < MD25_SLOTS; i++) {
    if (t->slots[i].fade_length > 0) fading += mdi_fading_weight(&t->slots[i], time);
  }
  for (int i = 1; i < MD25_SLOTS && fading > 1; i++) {
    if (t->slots[i].fade_length > 0) t->slots[i].weight /= fading;
  }
}

static track track_between(const interval *in, int t, const snapshot *whole_source) {
  const track_info *info = &in->character->tracks[t];
  wire_track slots = involves_whole_scene(in, t) ? whole_source->tracks[t] : own_slots(in, t);
  track shown = mdi_restore_track(&slots, info);
  lerp_raw_weights(in, t, &shown);
  trim_fades(&shown, in->time);
  double steps =
      in->earlier->tracks[t].aim * (1 - in->share) + in->later->tracks[t].aim * in->share;
  if (info->aim_steps > 0) shown.aim = steps * MAX_AIM_DEGREES / info->aim_steps;
  return shown;
}

// ---- Parts -------------------------------------------------------------------------------------

static double lerp_angle(double from, double to, double share) {
  return from + remainder(to - from, 360) * share;
}

static part_state part_between(const interval *in, int index) {
  part_state from = mdi_restore_part(&in->earlier->parts[index], in->character, index);
  part_state to = mdi_restore_part(&in->later->parts[index], in->character, index);
  for (const part_field *field = part_fields; field < part_fields + PART_FIELD_COUNT; field++) {
    double a = get_field(&from, field), b = get_field(&to, field);
    if (field->kind == FIELD_ANGLE) set_field(&from, field, lerp_angle(a, b, in->share));
    if (field->kind == FIELD_NUMBER) set_field(&from, field, a + (b - a) * in->share);
  }
  return from;
}

static md25_bone_control control_between(const interval *in, int index) {
  const wire_control *from = &in->earlier->controls->items[index],
                     *to = &in->later->controls->items[index];
  md25_bone_control shown = mdi_restore_control(from), next = mdi_restore_control(to);
  for (int i = 0; i < 3 && index < in->later->controls->count && mdi_same_target(from, to); i++) {
    shown.point[i] += (next.point[i] - shown.point[i]) * (float)in->share;
    shown.angles[i] = (float)lerp_angle(shown.angles[i], next.angles[i], in->share);
  }
  return shown;
}

void mdi_interpolate_snapshots(const snapshot *earlier, const snapshot *later, double time,
                               anim_state *anim) {
  interval in = {anim->character, earlier, later, time, 0};
  if (later->time > earlier->time) {
    in.share = fmax(0, time - to_seconds(earlier->time)) / to_seconds(later->time - earlier->time);
  }
  const snapshot *whole_source = source_of_whole_scenes(&in);
  for (int t = 0; t < anim->character->track_count; t++)
    anim->tracks[t] = track_between(&in, t, whole_source);
  for (int i = 0; i < anim->character->part_count; i++) anim->parts[i] = part_between(&in, i);
  for (int i = 0; earlier->controls && i < earlier->controls->count; i++)
    mdi_add_control(anim, control_between(&in, i));
}
