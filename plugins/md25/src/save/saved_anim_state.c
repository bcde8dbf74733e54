#include "save/saved_anim_state.h"

#include <limits.h>

// A position is a time by two rates, so it may pass LARGEST_NUMBER.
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
  restored *result;         // NULL while saving
} track_stream;

static double code_number(byte_stream *t, double value) {
  return mdi_stream_number(t, value, LARGEST_NUMBER);
}

static const char *name_of(const scene_list *scenes, int number) {
  return scenes && number >= 0 && number < scenes->count ? scenes->items[number].info.name : "";
}

// The number is kept too, since names may repeat and rules may give a number that has no scene.
static int code_scene(const track_stream *t, int number) {
  number = mdi_stream_int(t->bytes, number);
  const char *name = mdi_stream_text(t->bytes, name_of(t->scenes, number));
  if (!t->result || !t->scenes || !name[0] || mdi_same_name(name, name_of(t->scenes, number)))
    return number;
  number = mdi_find_scene(t->scenes, name);
  if (number < 0) note_loss(t->result, "scene", name);
  return number < 0 ? t->scenes->opening : number;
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

static track code_track(const track_stream *t, track coded) {
  for (int i = 0; i < MD25_SLOTS; i++) code_slot(t, &coded.slots[i]);
  coded.aim = code_number(t->bytes, coded.aim);
  coded.began = code_number(t->bytes, coded.began);
  int asked_for = code_scene(t, coded.family - 1);
  coded.family = asked_for >= 0 && asked_for < INT_MAX ? asked_for + 1 : 0;
  coded.resume = code_scene(t, coded.resume);
  coded.finished.known = mdi_stream_flag(t->bytes, coded.finished.known);
  if (!coded.finished.known) return coded;
  coded.finished.scene = code_scene(t, coded.finished.scene);
  coded.finished.began = code_number(t->bytes, coded.finished.began);
  return coded;
}

static part_state code_placing(byte_stream *t, part_state state) {
  state.yaw = code_number(t, state.yaw);
  state.pitch = code_number(t, state.pitch);
  state.roll = code_number(t, state.roll);
  state.hidden = mdi_stream_flag(t, state.hidden);
  return state;
}

// All of it but the part.
static md25_bone_control code_control(byte_stream *t, md25_bone_control c) {
  c.action = (md25_bone_action)mdi_stream_unsigned(t, c.action, 1);
  c.first = mdi_stream_int(t, c.first);
  c.last = mdi_stream_int(t, c.last);
  for (int i = 0; i < 3; i++) c.point[i] = (float)code_number(t, c.point[i]);
  for (int i = 0; i < 3; i++) c.angles[i] = (float)code_number(t, c.angles[i]);
  return c;
}

// ---- Saving ------------------------------------------------------------------------------------

static void save_part(byte_stream *to, const anim_state *f, int index) {
  const part *p = &f->character->parts[index];
  const part_state *state = &f->parts[index];
  mdi_stream_text(to, p->info.name);
  code_placing(to, *state);
  mdi_stream_text(to, state->model > 0 ? p->models[state->model].name : "");
  mdi_stream_text(to, state->skin > 0 ? f->character->skins[state->skin] : "");
  if (mdi_stream_flag(to, !p->follows))
    code_track(&(track_stream){to, &f->character->tracks[p->track].scenes, NULL},
               f->tracks[p->track]);
}

void mdi_save_anim_state(byte_stream *to, const anim_state *f) {
  int parts = mdi_stream_int(to, f->character->part_count);
  for (int i = 0; i < parts; i++) save_part(to, f, i);
  int controls = mdi_stream_int(to, f->controls ? f->controls->count : 0);
  for (int i = 0; f->controls && i < controls; i++) {
    mdi_stream_text(to, f->character->parts[f->controls->items[i].part].info.name);
    code_control(to, f->controls->items[i]);
  }
}

// ---- Restoring ---------------------------------------------------------------------------------

static void dress(anim_state *f, int index, const char *model_name, const char *skin,
                  restored *result) {
  const part *p = &f->character->parts[index];
  part_state *state = &f->parts[index];
  state->model = model_name[0] ? mdi_find_model(p, model_name) : 0;
  if (model_name[0] && state->model == 0) note_loss(result, "model", model_name);
  state->skin = skin[0] ? mdi_find_skin(f->character, skin) : 0;
  if (state->skin >= 0) return;
  note_loss(result, "skin", skin);
  state->skin = 0;
}

static void restore_part(byte_stream *from, anim_state *f, restored *result) {
  const char *name = mdi_stream_text(from, NULL);
  part_state placing = code_placing(from, (part_state){0});
  const char *model_name = mdi_stream_text(from, NULL), *skin = mdi_stream_text(from, NULL);
  int index = mdi_find_part(f->character, name);
  const part *p = index >= 0 ? &f->character->parts[index] : NULL;
  if (p) {
    result->parts++;
    f->parts[index] = placing;
    dress(f, index, model_name, skin, result);
  } else {
    note_loss(result, "part", name);
  }
  if (!mdi_stream_flag(from, false)) return;
  const scene_list *scenes = p && !p->follows ? &f->character->tracks[p->track].scenes : NULL;
  track saved = code_track(&(track_stream){from, scenes, result}, fresh_track());
  if (scenes) f->tracks[p->track] = saved;
}

restored mdi_restore_anim_state(byte_stream *from, anim_state *f) {
  restored result = {0};
  int parts = mdi_stream_int(from, 0);
  expect(from, parts > 0 && parts <= MD25_MAX_PARTS);
  for (int i = 0; i < parts && !from->damaged; i++) restore_part(from, f, &result);
  int controls = mdi_stream_int(from, 0);
  expect(from, controls >= 0 && controls <= MD25_MAX_CONTROLS);
  // They last only until the next tick, so one that no longer fits is not missed.
  for (int i = 0; i < controls && !from->damaged; i++) {
    int index = mdi_find_part(f->character, mdi_stream_text(from, NULL));
    mdi_add_control(f, code_control(from, (md25_bone_control){.part = index}));
  }
  return result;
}
