#include "wire/delta.h"

#include <math.h>
#include <string.h>

enum { ROUND_FADE = UNITS_A_SECOND / 20, MOST_ROUND_FADES = 30, SMALL_STEP = 128 };

bool mdi_code_change(coder *c, bool differs) {
  differs = code_flag(&c->bits, differs);
  c->changed |= differs;
  return differs;
}

// Most times in a record lie between its baseline's and its own.
int64_t mdi_code_time(coder *c, int64_t time) {
  int64_t now = c->current->time, age = now - time;
  if (c->since_baseline > 0 && c->since_baseline <= LARGEST_INT &&
      code_flag(&c->bits, age >= 0 && age < c->since_baseline)) {
    return now - mdi_code_below(&c->bits, (int)(age % c->since_baseline), (int)c->since_baseline);
  }
  return now - mdi_code_number(&c->bits, age, now - LARGEST_TIME, now + LARGEST_TIME);
}

// A value from 0 to `limit` - 1 that wraps round, such as an angle. A small step from `was` costs
// less.
static int code_wrapping(coder *c, int value, int was, int limit) {
  if (!mdi_code_change(c, value != was)) return was;
  int step = (value - was + SMALL_STEP + limit) % limit;
  if (!code_flag(&c->bits, step < 2 * SMALL_STEP)) return mdi_code_below(&c->bits, value, limit);
  return (was + mdi_code_below(&c->bits, step, 2 * SMALL_STEP) - SMALL_STEP + limit) % limit;
}

static int code_int(coder *c, int value, int lowest) {
  return (int)mdi_code_number(&c->bits, value, lowest, LARGEST_INT);
}

// ---- Slots -------------------------------------------------------------------------------------

static bool same_playing(const wire_slot *a, const wire_slot *b) {
  return a->scene == b->scene && a->start == b->start && a->pos == b->pos && a->rate == b->rate &&
         a->once == b->once;
}

static bool same_slot(const wire_slot *a, const wire_slot *b) {
  return same_playing(a, b) && a->moves == b->moves && a->weight == b->weight &&
         a->fade_start == b->fade_start && a->fade_length == b->fade_length;
}

static bool sends_same_slots(const wire_track *a, const wire_track *b) {
  for (int i = 0; i < MD25_SLOTS; i++) {
    if (!same_slot(&a->slots[i], &b->slots[i])) return false;
  }
  return true;
}

static void code_scene(coder *c, wire_slot *s, const scene_list *scenes) {
  s->scene = mdi_code_below(&c->bits, s->scene, scenes->count);
  s->once = scenes->items[s->scene].info.loop && code_flag(&c->bits, s->once);
}

static void code_playing(coder *c, wire_slot *s, const scene_list *scenes, bool is_first) {
  code_scene(c, s, scenes);
  s->start = mdi_code_time(c, s->start);
  bool plain = code_flag(&c->bits, s->pos == 0 && s->rate == 0 && !s->moves);
  s->moves = !plain && is_first && c->current->version > 1 && code_flag(&c->bits, s->moves);
  int cycle = s->moves ? short_cycle(&scenes->items[s->scene].info) : 0;
  if (cycle > 0) s->pos = mdi_code_below(&c->bits, s->pos, cycle);
  if (cycle == 0) s->pos = plain ? 0 : code_int(c, s->pos, -LARGEST_INT);
  s->rate = plain ? 0 : (uint32_t)mdi_code_bits(&c->bits, s->rate, 32);
  if (!isfinite(mdi_restore_rate(s->rate))) c->bits.failed = true;
}

// A spare slot usually holds something that was in one of the baseline's.
static void code_spare_playing(coder *c, wire_slot *s, const wire_track *was,
                               const scene_list *scenes) {
  int from = 0;
  while (from < MD25_SLOTS && !same_playing(s, &was->slots[from])) from++;
  if (!code_flag(&c->bits, from < MD25_SLOTS)) {
    code_playing(c, s, scenes, false);
    return;
  }
  const wire_slot *moved = &was->slots[mdi_code_count(&c->bits, from, MD25_SLOTS - 1)];
  s->scene = moved->scene;
  s->start = moved->start;
  s->pos = moved->pos;
  s->rate = moved->rate;
  s->once = moved->once;
}

static void code_fade(coder *c, wire_slot *s, int64_t usual_start) {
  int rounds = s->fade_length / ROUND_FADE;
  if (code_flag(&c->bits, s->fade_length % ROUND_FADE == 0 && rounds <= MOST_ROUND_FADES)) {
    s->fade_length = mdi_code_count(&c->bits, rounds, MOST_ROUND_FADES) * ROUND_FADE;
  } else {
    s->fade_length = code_int(c, s->fade_length, 0);
  }
  if (s->fade_length == 0) {
    s->fade_start = 0;
  } else {
    bool usual = code_flag(&c->bits, s->fade_start == usual_start);
    s->fade_start = usual ? usual_start : mdi_code_time(c, s->fade_start);
  }
}

static void code_spare(coder *c, wire_track *t, int index, const wire_track *was,
                       const scene_list *scenes) {
  wire_slot *s = &t->slots[index];
  s->moves = index == 1 && t->slots[0].moves && code_flag(&c->bits, s->moves);
  if (s->moves) {
    int scene_number = mdi_code_below(&c->bits, s->scene, scenes->count);
    int share = mdi_code_below(&c->bits, s->weight, FULL_WEIGHT);
    *s = (wire_slot){.scene = scene_number, .weight = share, .moves = true};
    return;
  }
  if (code_flag(&c->bits, s->weight == FULL_WEIGHT)) {
    s->weight = FULL_WEIGHT;
  } else if (code_flag(&c->bits, s->weight == 0)) {
    *s = (wire_slot){.scene = mdi_code_below(&c->bits, s->scene, scenes->count)};
    return;
  } else {
    s->weight = code_int(c, s->weight, -LARGEST_INT);
  }
  code_spare_playing(c, s, was, scenes);
  code_fade(c, s, t->slots[index - 1].start);
}

// ---- Tracks and parts --------------------------------------------------------------------------

static void code_slots(coder *c, wire_track *t, const wire_track *was, const scene_list *scenes) {
  if (!mdi_code_change(c, !sends_same_slots(t, was))) return;
  for (int i = 0; i < MD25_SLOTS; i++) {
    if (!code_flag(&c->bits, !same_slot(&t->slots[i], &was->slots[i]))) continue;
    if (i == 0) code_playing(c, &t->slots[0], scenes, true);
    if (i > 0) code_spare(c, t, i, was, scenes);
  }
}

static void code_track(coder *c, wire_track *t, const wire_track *was, const track_info *info) {
  int level = info->aim_steps;
  wire_slot *first = t->slots;
  if (level > 0) t->aim = code_wrapping(c, t->aim + level, was->aim + level, 2 * level + 1) - level;
  if (c->current->form.mode == MD25_WIRE_FULL) {
    code_slots(c, t, was, &info->scenes);
  } else if (mdi_code_change(c, first->scene != was->slots[0].scene ||
                                    first->once != was->slots[0].once)) {
    code_scene(c, first, &info->scenes);
  }
}

static int32_t code_field(coder *c, const part_field *field, int32_t value, int32_t was) {
  if (field->kind == FIELD_FLAG) return code_flag(&c->bits, value != 0);
  if (field->kind == FIELD_ANGLE) return code_wrapping(c, value, was, field->steps);
  if (!code_flag(&c->bits, value != was)) return was;
  if (is_amount(field)) return code_int(c, value, -LARGEST_INT);
  return (int32_t)mdi_code_bits(&c->bits, (uint32_t)value, 32);
}

// The first field is the yaw, which often changes alone. So one flag stands for all the others.
static void code_part(coder *c, wire_part *p, const wire_part *was) {
  bool others_differ =
      memcmp(p->fields + 1, was->fields + 1, sizeof p->fields - sizeof *p->fields) != 0;
  if (!mdi_code_change(c, p->fields[0] != was->fields[0] || others_differ)) return;
  p->fields[0] = code_field(c, &part_fields[0], p->fields[0], was->fields[0]);
  if (!code_flag(&c->bits, others_differ)) return;
  for (int i = 1; i < PART_FIELD_COUNT && part_fields[i].version <= c->current->version; i++)
    p->fields[i] = code_field(c, &part_fields[i], p->fields[i], was->fields[i]);
}

int mdi_most_part_bits(void) {
  static const int most_bits[] = {[FIELD_OFFSET] = 39, [FIELD_SCALE] = 39, [FIELD_ANGLE] = 13,
                                  [FIELD_FLAG] = 1,    [FIELD_MODEL] = 33, [FIELD_SKIN] = 33};
  int bits = 3;
  for (int i = 0; i < PART_FIELD_COUNT; i++) bits += most_bits[part_fields[i].kind];
  return bits;
}

// ---- Bone controls -----------------------------------------------------------------------------

static bool sends_same_target(const wire_control *a, const wire_control *b) {
  return a->action == b->action && a->part == b->part && a->first == b->first && a->last == b->last;
}

static void code_control(coder *c, wire_control *control, const wire_control *was) {
  if (mdi_code_change(c, !sends_same_target(control, was))) {
    control->action = mdi_code_below(&c->bits, control->action, MD25_AIM_BONES + 1);
    control->part = mdi_code_below(&c->bits, control->part, c->character->part_count);
    control->first = mdi_code_below(&c->bits, control->first, MD25_MAX_BONES);
    control->last = mdi_code_below(&c->bits, control->last, MD25_MAX_BONES);
  }
  for (int i = 0; i < COUNT_OF(control->values); i++) {
    if (mdi_code_change(c, control->values[i] != was->values[i])) {
      control->values[i] = code_int(c, control->values[i], -LARGEST_INT);
    }
  }
}

// Both ends zero the controls past the count, so that they agree on the next baseline.
static void code_controls(coder *c, wire_controls *controls, const wire_controls *was) {
  if (mdi_code_change(c, controls->count != was->count)) {
    controls->count = mdi_code_count(&c->bits, controls->count, MD25_MAX_CONTROLS);
  }
  for (int i = 0; i < MD25_MAX_CONTROLS; i++) {
    if (i < controls->count) code_control(c, &controls->items[i], &was->items[i]);
    if (i >= controls->count) controls->items[i] = (wire_control){0};
  }
}

void mdi_code_anim_state(coder *c) {
  if (c->current->controls) code_controls(c, c->current->controls, c->baseline->controls);
  for (int t = 0; t < c->character->track_count; t++) {
    if (!carries(c->current->form, c->character->tracks[t].in_third_person)) continue;
    code_track(c, &c->current->tracks[t], &c->baseline->tracks[t], &c->character->tracks[t]);
  }
  for (int i = 0; i < c->character->part_count; i++) {
    if (!carries(c->current->form, c->character->parts[i].in_third_person)) continue;
    code_part(c, &c->current->parts[i], &c->baseline->parts[i]);
  }
}
