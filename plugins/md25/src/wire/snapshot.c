#include "wire/snapshot.h"

#include "pose/stride.h"

#include <math.h>
#include <string.h>

static const uint32_t bits_of_one = 0x3F800000;

// ---- Storage -----------------------------------------------------------------------------------

size_t mdi_snapshot_size(const md25_character *character) {
  size_t size = (size_t)character->track_count * sizeof(wire_track) +
                (size_t)character->part_count * sizeof(wire_part) +
                (character->has_bones ? sizeof(wire_controls) : 0);
  return (size + sizeof(int64_t) - 1) / sizeof(int64_t) * sizeof(int64_t); // another may follow
}

snapshot mdi_snapshot_in(void *memory, const md25_character *character) {
  snapshot s = {.tracks = memory};
  s.parts = (void *)(s.tracks + character->track_count);
  if (character->has_bones) s.controls = (void *)(s.parts + character->part_count);
  return s;
}

snapshot mdi_snapshot_in_storage(snapshot_storage *storage, const md25_character *character) {
  return (snapshot){.tracks = storage->tracks,
                    .parts = storage->parts,
                    .controls = character->has_bones ? &storage->controls : NULL};
}

snapshot mdi_blank_snapshot(snapshot_storage *storage, const md25_character *character) {
  snapshot s = mdi_snapshot_in_storage(storage, character);
  for (int i = 0; i < SNAPSHOT_ARRAYS; i++) {
    snapshot_array array = mdi_snapshot_array(&s, character, i);
    if (array.bytes) memset(array.bytes, 0, array.size);
  }
  return s;
}

snapshot_array mdi_snapshot_array(const snapshot *s, const md25_character *character, int index) {
  size_t tracks = (size_t)character->track_count, parts = (size_t)character->part_count;
  if (index == 0)
    return (snapshot_array){(char *)s->tracks, tracks * sizeof *s->tracks, sizeof *s->tracks};
  if (index == 1)
    return (snapshot_array){(char *)s->parts, parts * sizeof *s->parts, sizeof *s->parts};
  size_t size = s->controls ? sizeof *s->controls : 0;
  return (snapshot_array){(char *)s->controls, size, size};
}

void mdi_copy_snapshot(snapshot *to, const snapshot *from, const md25_character *character) {
  snapshot own = *to;
  *to = *from;
  to->tracks =
      memcpy(own.tracks, from->tracks, (size_t)character->track_count * sizeof *to->tracks);
  to->parts = memcpy(own.parts, from->parts, (size_t)character->part_count * sizeof *to->parts);
  to->controls = own.controls;
  if (own.controls) *own.controls = *from->controls;
}

// ---- Numbers -----------------------------------------------------------------------------------

static double within(double value, double limit) {
  if (value < -limit) return -limit;
  return value < limit ? value : limit;
}

static int to_int(double value) {
  return (int)lround(within(value, LARGEST_INT));
}

int64_t mdi_to_units(double seconds) {
  return llround(within(seconds * UNITS_A_SECOND, (double)LARGEST_TIME));
}

static uint32_t round_rate(double rate) {
  float single = (float)rate;
  uint32_t bits;
  memcpy(&bits, &single, sizeof bits);
  return bits - bits_of_one;
}

double mdi_restore_rate(uint32_t rate) {
  uint32_t bits = rate + bits_of_one;
  float single;
  memcpy(&single, &bits, sizeof single);
  return single;
}

// ---- Tracks ------------------------------------------------------------------------------------

enum { RESTART_PERIOD = 64 }; // seconds

// A rounded rate makes a receiver drift from the sender, further as a loop goes on. So does a loop
// with a lead-in, as its position is not wrapped.
static bool may_drift(const slot *s, const md25_scene *playing) {
  return loops(s, playing) && ((float)s->rate != s->rate || playing->lead_in > 0);
}

// An old loop that may drift is sent as if it had started lately, from where it was then. That
// start moves on once a period, since each move costs a record.
static slot with_recent_start(slot s, const md25_scene *playing, double now) {
  if (now - s.start < 2 * RESTART_PERIOD || !may_drift(&s, playing)) return s;
  double start = s.start + (floor((now - s.start) / RESTART_PERIOD) - 1) * RESTART_PERIOD;
  s.pos = mdi_slot_position(&s, playing, start);
  s.start = start;
  return s;
}

double mdi_track_rounds_alike_until(const track *t, const track_info *info, double now) {
  const double margin = 1; // seconds, for rounding
  double until = HUGE_VAL;
  for (const slot *s = t->slots; s < t->slots + MD25_SLOTS; s++) {
    if (!may_drift(s, &scene_at(&info->scenes, s->scene)->info)) continue;
    double periods = fmax(2, floor((now - s->start) / RESTART_PERIOD) + 1);
    until = fmin(until, s->start + periods * RESTART_PERIOD - margin);
  }
  return until;
}

// Takes whole loops off a position, so that it fits. With a lead-in, enough are left that a scene
// that plays backwards is still nowhere near it.
static double wrap_position(const slot *s, const md25_scene *playing) {
  const double far = (double)LARGEST_INT / UNITS_A_POSE / 2;
  if (!loops(s, playing)) return s->pos;
  if (playing->lead_in == 0) return fmod(s->pos, playing->count);
  if (fabs(s->pos) < far) return s->pos;
  double kept = copysign(far, s->pos);
  return kept + fmod(s->pos - kept, playing->count - playing->lead_in);
}

static wire_slot round_slot(const slot *s, const scene_list *scenes, bool spare) {
  const scene *playing = scene_at(scenes, s->scene);
  wire_slot out = {.scene = (int)(playing - scenes->items)};
  if (spare && s->weight == 0) return out;
  if (spare) {
    // Towards 0, so that the first slot is never left with less than nothing.
    out.weight = to_int(trunc(s->weight * FULL_WEIGHT + copysign(1e-6, s->weight)));
    out.moves = s->moves && out.weight > 0;
    if (out.moves && out.weight > FULL_WEIGHT - 1) out.weight = FULL_WEIGHT - 1;
    if (out.weight == 0 || out.moves) return out;
    if (s->fade_length > 0) out.fade_length = to_int(fmax(1, s->fade_length * UNITS_A_SECOND));
    if (s->fade_length > 0) out.fade_start = mdi_to_units(s->fade_start);
  }
  out.start = mdi_to_units(s->start);
  out.pos = to_int(wrap_position(s, &playing->info) * UNITS_A_POSE);
  out.once = s->once && playing->info.loop;
  out.rate = round_rate(s->rate);
  if (!spare) out.moves = s->moves;
  int cycle = short_cycle(&playing->info);
  if (out.moves && cycle > 0) out.pos = (out.pos % cycle + cycle) % cycle;
  return out;
}

wire_track mdi_round_track(const track *t, const track_info *info, double now) {
  wire_track out = {.aim = to_int(within(t->aim / MAX_AIM_DEGREES, 1) * info->aim_steps)};
  for (int i = 0; i < MD25_SLOTS; i++) {
    slot s = with_recent_start(t->slots[i], &scene_at(&info->scenes, t->slots[i].scene)->info, now);
    out.slots[i] = round_slot(&s, &info->scenes, i > 0);
  }
  return out;
}

track mdi_restore_track(const wire_track *t, const track_info *info) {
  track out = {.began = to_seconds(t->slots[0].start)};
  if (info->aim_steps > 0) out.aim = (double)t->aim * MAX_AIM_DEGREES / info->aim_steps;
  for (int i = 0; i < MD25_SLOTS; i++) {
    const wire_slot *s = &t->slots[i];
    out.slots[i] = (slot){.scene = s->scene,
                          .once = s->once,
                          .moves = i == 0 && s->moves,
                          .start = to_seconds(s->start),
                          .pos = (double)s->pos / UNITS_A_POSE,
                          .rate = mdi_restore_rate(s->rate),
                          .weight = (double)s->weight / FULL_WEIGHT,
                          .fade_start = to_seconds(s->fade_start),
                          .fade_length = to_seconds(s->fade_length)};
  }
  if (t->slots[1].moves)
    mdi_set_partner(&out, &info->scenes, out.slots[1].scene, out.slots[1].weight, out.began);
  return out;
}

// ---- Parts -------------------------------------------------------------------------------------

static int32_t round_field(const md25_character *character, const part *p, const part_field *field,
                           double value) {
  value -= field->initial;
  if (value == 0) return 0;
  if (field->kind == FIELD_FLAG) return 1;
  if (is_amount(field)) return to_int(value * field->steps);
  if (field->kind == FIELD_ANGLE)
    return (to_int(fmod(value, 360) / 360 * field->steps) + field->steps) % field->steps;
  return (int32_t)mdi_hash_name(mdi_field_value_name(character, p, field, (int)value));
}

static double restore_field(const md25_character *character, const part *p, const part_field *field,
                            int32_t sent) {
  if (field->kind == FIELD_FLAG) return sent != field->initial;
  if (is_amount(field)) return field->initial + (double)sent / field->steps;
  if (field->kind == FIELD_ANGLE) return field->initial + sent * (360.0 / field->steps);
  const char *name;
  for (int value = 1; sent && (name = mdi_field_value_name(character, p, field, value)); value++) {
    if (mdi_hash_name(name) == (uint32_t)sent) return value;
  }
  return 0;
}

wire_part mdi_round_part(const anim_state *anim, int index) {
  const part *p = &anim->character->parts[index];
  wire_part out;
  for (int i = 0; i < PART_FIELD_COUNT; i++) {
    const part_field *field = &part_fields[i];
    out.fields[i] = round_field(anim->character, p, field, get_field(&anim->parts[index], field));
  }
  return out;
}

part_state mdi_restore_part(const wire_part *sent, const md25_character *character, int index) {
  const part *p = &character->parts[index];
  part_state out = {0};
  for (int i = 0; i < PART_FIELD_COUNT; i++) {
    const part_field *field = &part_fields[i];
    set_field(&out, field, restore_field(character, p, field, sent->fields[i]));
  }
  return out;
}

// ---- Bone controls -----------------------------------------------------------------------------

wire_control mdi_round_control(const md25_bone_control *control) {
  wire_control out = {(int)control->action, control->part, control->first, control->last, {0}};
  for (int i = 0; i < 3; i++) {
    out.values[i] = to_int((double)control->point[i] * CONTROL_STEPS);
    out.values[3 + i] = to_int((double)control->angles[i] * CONTROL_STEPS);
  }
  return out;
}

md25_bone_control mdi_restore_control(const wire_control *control) {
  md25_bone_control out = {sizeof out,
                           (md25_bone_action)control->action,
                           control->part,
                           control->first,
                           control->last,
                           {0},
                           {0}};
  for (int i = 0; i < 3; i++) {
    out.point[i] = (float)control->values[i] / CONTROL_STEPS;
    out.angles[i] = (float)control->values[3 + i] / CONTROL_STEPS;
  }
  return out;
}
