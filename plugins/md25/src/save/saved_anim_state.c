#include "save/saved_anim_state.h"

#include "formats/sidecar/pose_names.h"

#include <limits.h>

// A position is a time multiplied by two rates, so it may pass LARGEST_NUMBER.
static const double largest_position = 1e100;

static void note_loss(restored *result, const char *kind, const char *name) {
  if (result->lost_kind) return;
  result->lost_kind = kind;
  result->lost_name = name;
}

// ---- Both ways ---------------------------------------------------------------------------------

typedef struct track_stream {
  byte_stream *bytes;
  const scene_list *scenes; // NULL to pass over a track that the character lacks
  const md25_mesh *mesh;    // that the scenes are of, or NULL
  int index;                // of the track
  ended_list *ended;        // of all the actor's tracks
  restored *result;         // NULL while saving
  bool has_moves;           // version 1 has none
} track_stream;

static double code_number(byte_stream *t, double value) {
  return mdi_stream_number(t, value, LARGEST_NUMBER);
}

static const char *name_of(const scene_list *scenes, int number) {
  return scenes && number >= 0 && number < scenes->count ? scenes->items[number].info.name : "";
}

// A model may have gained a sidecar since it was saved with scenes guessed from its poses' names.
// Gives the scene that now has the same poses, or -1.
static int find_by_pose(const track_stream *t, int number, const char *name) {
  int pose = t->mesh ? mdi_pose_of_guessed_scene(t->mesh, number, name) : -1;
  for (int i = 0; pose >= 0 && i < t->scenes->count; i++) {
    const md25_scene *s = &t->scenes->items[i].info;
    if (pose >= s->first && pose < s->first + s->count) return i;
  }
  return -1;
}

// A scene is saved by name. Its number is kept too, since names may repeat and rules may give a
// number that has no scene.
static int code_scene(const track_stream *t, int number) {
  number = mdi_stream_int(t->bytes, number);
  const char *name = mdi_stream_text(t->bytes, name_of(t->scenes, number));
  if (!t->result || !t->scenes || !name[0] || mdi_same_name(name, name_of(t->scenes, number)))
    return number;
  int found = mdi_find_scene(t->scenes, name);
  if (found < 0) found = find_by_pose(t, number, name);
  if (found < 0) note_loss(t->result, "scene", name);
  return found < 0 ? t->scenes->default_scene : found;
}

static void code_slot(const track_stream *t, slot *s) {
  s->scene = code_scene(t, s->scene);
  s->once = mdi_stream_flag(t->bytes, s->once);
  s->start = code_number(t->bytes, s->start);
  s->pos = mdi_stream_number(t->bytes, s->pos, largest_position);
  s->rate = code_number(t->bytes, s->rate);
  s->weight = code_number(t->bytes, s->weight);
  s->fade_start = code_number(t->bytes, s->fade_start);
  s->fade_length = code_number(t->bytes, s->fade_length);
}

static void code_move(byte_stream *bytes, track *t) {
  t->slots[0].moves = mdi_stream_flag(bytes, t->slots[0].moves);
  if (!t->slots[0].moves) return;
  t->slots[1].moves = mdi_stream_flag(bytes, t->slots[1].moves);
  t->gait = (uint32_t)mdi_stream_unsigned(bytes, t->gait, 4);
  t->cue_lead = (float)code_number(bytes, t->cue_lead);
}

static track code_track(const track_stream *t, track coded) {
  for (int i = 0; i < MD25_SLOTS; i++) code_slot(t, &coded.slots[i]);
  coded.aim = code_number(t->bytes, coded.aim);
  coded.began = code_number(t->bytes, coded.began);
  int asked_for = code_scene(t, coded.unprefixed - 1);
  coded.unprefixed = asked_for >= 0 && asked_for < INT_MAX ? asked_for + 1 : 0;
  coded.last_own_scene = code_scene(t, coded.last_own_scene);
  if (t->has_moves) code_move(t->bytes, &coded);
  return coded;
}

// `p` is NULL to pass over a field of a part that the character lacks, and `result` while saving.
static double code_field(byte_stream *t, const md25_character *character, const part *p,
                         const part_field *field, double value, restored *result) {
  if (field->kind == FIELD_FLAG) return mdi_stream_flag(t, value != 0);
  if (!is_named(field)) return code_number(t, value);
  const char *name =
      mdi_stream_text(t, value > 0 ? mdi_field_value_name(character, p, field, (int)value) : "");
  if (!result || !p || !name[0]) return value;
  int found = mdi_find_field_value(character, p, field, name);
  if (found < 0) note_loss(result, field->name, name);
  return found < 0 ? 0 : found;
}

// The caller codes the control's part, by name.
static md25_bone_control code_control(byte_stream *t, md25_bone_control c) {
  c.action = (md25_bone_action)mdi_stream_unsigned(t, c.action, 1);
  c.first = mdi_stream_int(t, c.first);
  c.last = mdi_stream_int(t, c.last);
  for (int i = 0; i < 3; i++) c.point[i] = (float)code_number(t, c.point[i]);
  for (int i = 0; i < 3; i++) c.angles[i] = (float)code_number(t, c.angles[i]);
  return c;
}

// ---- Saving ------------------------------------------------------------------------------------

static void save_ended(const track_stream *t) {
  for (int i = 0; i < t->ended->count; i++) {
    const ended_oneshot *item = &t->ended->items[i];
    if (item->track != t->index) continue;
    mdi_stream_flag(t->bytes, true);
    code_scene(t, item->scene);
    code_number(t->bytes, item->start);
  }
  mdi_stream_flag(t->bytes, false);
}

static void save_part(byte_stream *to, const anim_state *anim, ended_list *ended, int index) {
  const part *p = &anim->character->parts[index];
  mdi_stream_text(to, p->info.name);
  for (const part_field *field = part_fields; field < part_fields + PART_FIELD_COUNT; field++)
    code_field(to, anim->character, p, field, get_field(&anim->parts[index], field), NULL);
  if (!mdi_stream_flag(to, !p->follows)) return;
  track_stream t = {to,  &anim->character->tracks[p->track].scenes, NULL, p->track, ended, NULL,
                    true};
  code_track(&t, anim->tracks[p->track]);
  save_ended(&t);
}

void mdi_save_anim_state(byte_stream *to, const anim_state *anim, ended_list *ended) {
  int parts = mdi_stream_int(to, anim->character->part_count);
  for (int i = 0; i < parts; i++) save_part(to, anim, ended, i);
  int controls = mdi_stream_int(to, anim->controls ? anim->controls->count : 0);
  for (int i = 0; anim->controls && i < controls; i++) {
    mdi_stream_text(to, anim->character->parts[anim->controls->items[i].part].info.name);
    code_control(to, anim->controls->items[i]);
  }
}

// ---- Restoring ---------------------------------------------------------------------------------

// Version 1 has at most one, and no flag after it. A scene that has gone cannot play again, and so
// is not missed.
static void restore_ended(const track_stream *t, int version, const md25_host *host) {
  for (int count = 0; (version > 1 || count == 0) && mdi_stream_flag(t->bytes, false); count++) {
    restored lookup = {0};
    ended_oneshot item = {.track = t->index};
    item.scene =
        code_scene(&(track_stream){.bytes = t->bytes, .scenes = t->scenes, .result = &lookup}, 0);
    item.start = code_number(t->bytes, 0);
    expect(t->bytes, count <= MAX_SCENES);
    if (t->scenes && !lookup.lost_kind && !t->bytes->damaged)
      t->result->out_of_memory |= !mdi_note_ended(t->ended, host, item, item.start);
  }
}

static void restore_part(byte_stream *from, int version, actor *a, anim_state *anim,
                         restored *result) {
  const char *name = mdi_stream_text(from, NULL);
  int index = mdi_find_part(anim->character, name);
  const part *p = index >= 0 ? &anim->character->parts[index] : NULL;
  if (p) result->parts++;
  if (!p) note_loss(result, "part", name);
  for (int i = 0; i < PART_FIELD_COUNT && part_fields[i].version <= version; i++) {
    double value = code_field(from, anim->character, p, &part_fields[i], 0, result);
    if (p) set_field(&anim->parts[index], &part_fields[i], value);
  }
  if (!mdi_stream_flag(from, false)) return;
  const scene_list *scenes = p && !p->follows ? &anim->character->tracks[p->track].scenes : NULL;
  track_stream t = {from,   scenes,     p ? p->info.mesh : NULL, p ? p->track : 0, &a->ended,
                    result, version > 1};
  track saved = code_track(&t, fresh_track());
  restore_ended(&t, version, a->program->context.box.host);
  if (scenes) anim->tracks[p->track] = saved;
}

restored mdi_restore_anim_state(byte_stream *from, int version, actor *a, anim_state *anim) {
  restored result = {0};
  int parts = mdi_stream_int(from, 0);
  expect(from, parts > 0 && parts <= MD25_MAX_PARTS);
  for (int i = 0; i < parts && !from->damaged; i++) restore_part(from, version, a, anim, &result);
  int controls = mdi_stream_int(from, 0);
  expect(from, controls >= 0 && controls <= MD25_MAX_CONTROLS);
  if (controls > 0 && !mdi_make_room_for_controls(a)) result.out_of_memory = true;
  // Controls last only until the next tick, so one that no longer fits is dropped in silence.
  for (int i = 0; i < controls && !from->damaged && !result.out_of_memory; i++) {
    int index = mdi_find_part(anim->character, mdi_stream_text(from, NULL));
    mdi_add_control(anim, code_control(from, (md25_bone_control){.part = index}));
  }
  return result;
}
