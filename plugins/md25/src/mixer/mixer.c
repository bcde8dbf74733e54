#include "mixer/mixer.h"

#include "pose/fade.h"

#include <math.h>

static const double instant = 1e-9; // seconds: times this close differ only by rounding

static const scene_list *scenes_of(const mixer *m, int t) {
  return &m->character->tracks[t].scenes;
}

static const md25_scene *scene_on(const mixer *m, int t, int number) {
  return &scene_at(scenes_of(m, t), number)->info;
}

void mdi_mixer_begin(mixer *m) {
  m->pending = m->out_of_memory = false;
  m->valid_until = HUGE_VAL;
  for (int t = 0; t < m->character->track_count; t++) {
    mixer_track *work = &m->work[t];
    work->before = m->tracks[t];
    work->is_edited = work->own.made = work->stance.made = work->whole.made = false;
  }
}

void mdi_mixer_undo(mixer *m) {
  for (int t = 0; t < m->character->track_count; t++) m->tracks[t] = m->work[t].before;
  m->pending = false;
}

bool mdi_mixer_has_changed(const mixer *m) {
  for (int t = 0; t < m->character->track_count; t++) {
    const track *was = &m->work[t].before, *is = &m->tracks[t];
    if (was->aim != is->aim || was->began != is->began || was->unprefixed != is->unprefixed ||
        was->last_own_scene != is->last_own_scene || !has_same_slots(was, is))
      return true;
  }
  return false;
}

double mdi_mixer_weight(mixer *m, const slot *s) {
  if (!fade_has_ended(s, m->now)) m->valid_until = m->now;
  return mdi_fading_weight(s, m->now);
}

static void write_slot(track *t, const scene_list *scenes, slot_edit edit) {
  slot *s = &t->slots[edit.slot];
  double *numbers[] = {NULL, &s->weight, &s->start, &s->rate, &s->pos};
  if (edit.field == SLOT_WEIGHT) mdi_cancel_fades(t);
  if (edit.field == SLOT_SCENE) {
    s->scene = (int)edit.value;
    s->origin = edit.origin & ORIGIN_MASK;
  } else {
    *numbers[edit.field] = edit.value;
  }
  if (edit.slot > 0) return;
  if (edit.field == SLOT_SCENE) t->unprefixed = 0;
  if (edit.field == SLOT_SCENE && !scene_at(scenes, s->scene)->info.whole)
    t->last_own_scene = s->scene;
  if (edit.field == SLOT_START) t->began = edit.value;
  if (edit.field == SLOT_SCENE || edit.field == SLOT_START) s->once = false;
}

void mdi_mixer_edit(mixer *m, int track_index, slot_edit edit) {
  mixer_track *work = &m->work[track_index];
  track *t = &m->tracks[track_index];
  mdi_mixer_apply(m);
  if (!work->is_edited) work->raw = work->before;
  work->raw.aim = t->aim;
  if (edit.slot == 0 && edit.field == SLOT_SCENE && t->slots[0].scene != (int)edit.value)
    *t = work->raw;
  write_slot(t, scenes_of(m, track_index), edit);
  write_slot(&work->raw, scenes_of(m, track_index), edit);
  work->edited = *t;
  work->is_edited = true;
  work->own.made = work->stance.made = work->whole.made = false;
}

void mdi_mixer_play(mixer *m, int track_index, play_request wanted) {
  const md25_scene *playing = scene_on(m, track_index, wanted.scene);
  m->pending = wanted.made = true;
  if (playing->whole) wanted.unprefixed = 0; // every part starts it afresh, and so in step
  if (!playing->whole) m->work[track_index].own = wanted;
  if (!scene_at(scenes_of(m, track_index), wanted.scene)->bones)
    m->work[track_index].stance = wanted;
  if (!playing->whole && !m->work[track_index].whole.made) return;
  for (int t = 0; t < m->character->track_count; t++) {
    play_request *whole = &m->work[t].whole;
    whole->made = false;
    if (!playing->whole) continue;
    *whole = wanted;
    if (t != track_index) whole->scene = mdi_find_scene(scenes_of(m, t), playing->name);
    whole->made = t == track_index || whole->scene >= 0;
  }
}

// ---- One-shots ---------------------------------------------------------------------------------

static bool already_plays(const track *t, const play_request *wanted) {
  return t->slots[0].scene == wanted->scene && (!wanted->timed || t->began == wanted->start);
}

// When the one-shot that the tick found will end, at the rate that it has; infinite if never.
static double end_of_oneshot(const mixer *m, int t) {
  const track *was = &m->work[t].before;
  const slot *s = &was->slots[0];
  if (!s->once || s->rate == 0) return HUGE_VAL;
  const md25_scene *playing = scene_on(m, t, s->scene);
  double end = s->rate > 0 ? playing->count : -1;
  return s->start + (end - s->pos) / (playing->fps * s->rate);
}

static void note_ended(mixer *m, int t, int scene_number, double start) {
  m->out_of_memory |=
      !mdi_note_ended(m->ended, m->host, (ended_oneshot){start, t, scene_number}, m->now);
}

bool mdi_mixer_is_running(mixer *m, int track_index, const play_request *wanted) {
  const track *was = &m->work[track_index].before;
  bool running;
  double end;
  if (was->slots[0].once && already_plays(was, wanted)) {
    end = end_of_oneshot(m, track_index);
    running = m->now < end - instant;
  } else if (mdi_has_ended(m->ended, (ended_oneshot){wanted->start, track_index, wanted->scene},
                           m->now)) {
    return false;
  } else {
    const md25_scene *playing = scene_on(m, track_index, wanted->scene);
    double length = playing->count / (double)playing->fps - instant;
    end = wanted->start + length / fabs(wanted->rate);
    running = (m->now - wanted->start) * fabs(wanted->rate) < length;
  }
  double just_before_end = end - 1e-6 - fabs(end) * 1e-12; // `end` is known only to within rounding
  if (running && just_before_end < m->valid_until) m->valid_until = just_before_end;
  if (!running) note_ended(m, track_index, wanted->scene, wanted->start);
  return running;
}

// ---- Applying ----------------------------------------------------------------------------------

// When a new scene takes over: at its own start or at the last one-shot's end, if either fell
// between the ticks, and otherwise now. This keeps poses the same at any tick rate.
static double moment_of_change(const mixer *m, int t, const play_request *wanted) {
  if (wanted->timed && wanted->start > m->last) return fmin(wanted->start, m->now);
  double end = end_of_oneshot(m, t);
  return end > m->last && end < m->now - instant ? end : m->now;
}

static fade fade_for(const mixer *m, int t, const play_request *wanted) {
  return (fade){moment_of_change(m, t, wanted), m->first_tick ? 0 : wanted->fade_length};
}

// How many times round its scene a track's first slot has been.
static double phase_of(const mixer *m, int t, double time) {
  const slot *s = m->tracks[t].slots;
  return mdi_slot_position(s, scene_on(m, t, s->scene), time) / scene_on(m, t, s->scene)->count;
}

static void start_scene(mixer *m, int t, const play_request *wanted, fade over) {
  const md25_scene *playing = scene_on(m, t, wanted->scene);
  bool from_the_end = wanted->rate < 0 && (wanted->once || !playing->loop);
  slot incoming = {.scene = wanted->scene,
                   .once = wanted->once,
                   .start = wanted->timed ? wanted->start : over.start,
                   .pos = from_the_end ? playing->count - 1 : 0,
                   .rate = wanted->rate};
  track *changed = &m->tracks[t];
  m->valid_until = m->now;
  if (changed->slots[0].once && end_of_oneshot(m, t) <= m->now + instant)
    note_ended(m, t, changed->slots[0].scene, changed->began);
  bool keeps_phase = !wanted->timed && !m->first_tick && wanted->unprefixed > 0 &&
                     wanted->unprefixed == changed->unprefixed;
  double began = keeps_phase ? changed->began : incoming.start;
  if (keeps_phase) incoming.pos = phase_of(m, t, over.start) * playing->count;
  const slot *stance = &changed->slots[mdi_stance_slot(changed, scenes_of(m, t))];
  if (stance != changed->slots && stance->scene == wanted->scene && !wanted->timed) {
    incoming.pos = mdi_slot_position(stance, playing, incoming.start);
    began = fmin(stance->start, changed->began - instant); // so that cues take it as resumed
  }
  mdi_cross_fade(changed, scenes_of(m, t), incoming, over);
  changed->began = began;
}

// Applies the request for the stance beneath a masked scene. No slot is left for a fade, so it
// cuts.
static void update_stance(mixer *m, int t) {
  const play_request *wanted = &m->work[t].stance;
  int index = mdi_stance_slot(&m->tracks[t], scenes_of(m, t));
  if (index == 0 || !wanted->made) return;
  slot *s = &m->tracks[t].slots[index];
  if (s->scene != wanted->scene || s->rate != wanted->rate) m->valid_until = m->now;
  if (s->scene != wanted->scene || m->first_tick) {
    s->scene = wanted->scene;
    s->start = wanted->timed ? wanted->start : m->now;
    s->pos = 0;
  } else if (s->rate != wanted->rate) {
    s->pos = mdi_slot_position(s, scene_on(m, t, s->scene), m->now);
    s->start = m->now;
  }
  s->rate = wanted->rate;
  s->once = wanted->once;
  s->origin = wanted->origin & ORIGIN_MASK;
}

// Undoes the requests that have been applied to a track in this tick. Returns the one that wins.
static play_request rewind_track(mixer *m, int t) {
  const mixer_track *work = &m->work[t];
  play_request wanted = work->whole.made ? work->whole : work->own;
  // Base rules may write `frame` on every tick, while rules that extend them play another scene.
  // Then the write is dropped, or that scene would start afresh on every tick.
  bool overruled = wanted.made && already_plays(&work->before, &wanted) && work->is_edited &&
                   !already_plays(&work->edited, &wanted);
  double aim = m->tracks[t].aim;
  m->tracks[t] = work->is_edited && !overruled ? work->edited : work->before;
  m->tracks[t].aim = aim;
  return wanted;
}

static bool plays_whole(const mixer *m, int t) {
  return scene_on(m, t, m->tracks[t].slots[0].scene)->whole;
}

static bool changes_scene(const mixer *m, int t, const play_request *wanted) {
  bool never_started = m->first_tick && !m->work[t].is_edited;
  return wanted->made && (never_started || !already_plays(&m->tracks[t], wanted));
}

// Finds the fade that all parts share, if they enter or leave a whole-body scene.
static bool whole_body_change(const mixer *m, const play_request *wanted, fade *shared) {
  bool found = false;
  for (int t = 0; t < m->character->track_count; t++) {
    if (!changes_scene(m, t, &wanted[t])) continue;
    if (!m->work[t].whole.made && !plays_whole(m, t)) continue;
    fade own = fade_for(m, t, &wanted[t]);
    if (!found || m->work[t].whole.made || own.start < shared->start) *shared = own;
    if (m->work[t].whole.made) return true;
    found = true;
  }
  return found;
}

void mdi_mixer_apply(mixer *m) {
  if (!m->pending) return;
  m->pending = false;
  play_request wanted[MD25_MAX_PARTS];
  int count = m->character->track_count;
  for (int t = 0; t < count; t++) wanted[t] = rewind_track(m, t);
  fade shared = {0, 0};
  bool whole_changes = whole_body_change(m, wanted, &shared);
  for (int t = 0; t < count; t++) {
    bool in_step = whole_changes && (m->work[t].whole.made || plays_whole(m, t));
    if (in_step && !wanted[t].made && !m->work[t].is_edited) {
      wanted[t] = (play_request){.made = true, .scene = m->tracks[t].last_own_scene, .rate = 1};
    }
    if (changes_scene(m, t, &wanted[t])) {
      start_scene(m, t, &wanted[t], in_step ? shared : fade_for(m, t, &wanted[t]));
    } else if (wanted[t].made && wanted[t].rate != m->tracks[t].slots[0].rate) {
      m->valid_until = m->now;
      mdi_change_rate(&m->tracks[t], scenes_of(m, t), wanted[t].rate, m->now);
    }
    if (!wanted[t].made) continue;
    m->tracks[t].slots[0].origin = wanted[t].origin & ORIGIN_MASK;
    m->tracks[t].slots[0].once = wanted[t].once;
    m->tracks[t].unprefixed = wanted[t].unprefixed;
    update_stance(m, t);
  }
}
