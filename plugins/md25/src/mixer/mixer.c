#include "mixer/mixer.h"

#include <math.h>

static const double instant = 1e-9; // seconds: times this close differ only by rounding

static const scene_list *scenes_of(const mixer *m, int t) {
  return &m->character->tracks[t].scenes;
}

static const md25_scene *scene_on(const mixer *m, int t, int number) {
  return &scene_at(scenes_of(m, t), number)->info;
}

void mdi_mixer_begin(mixer *m) {
  m->pending = false;
  m->settled_until = HUGE_VAL;
  for (int t = 0; t < m->character->track_count; t++) {
    mixer_lane *lane = &m->lanes[t];
    lane->before = m->tracks[t];
    lane->is_edited = lane->own.made = lane->stance.made = lane->whole.made = false;
  }
}

void mdi_mixer_undo(mixer *m) {
  for (int t = 0; t < m->character->track_count; t++) m->tracks[t] = m->lanes[t].before;
  m->pending = false;
}

static bool is_same_slot(const slot *a, const slot *b) {
  return a->scene == b->scene && a->once == b->once && a->start == b->start && a->pos == b->pos &&
         a->rate == b->rate && a->weight == b->weight && a->fade_start == b->fade_start &&
         a->fade_length == b->fade_length;
}

bool mdi_mixer_has_changed(const mixer *m) {
  for (int t = 0; t < m->character->track_count; t++) {
    const track *was = &m->lanes[t].before, *is = &m->tracks[t];
    if (was->aim != is->aim || was->began != is->began || was->family != is->family ||
        was->resume != is->resume)
      return true;
    for (int i = 0; i < MD25_SLOTS; i++) {
      if (!is_same_slot(&was->slots[i], &is->slots[i])) return true;
    }
  }
  return false;
}

double mdi_mixer_weight(mixer *m, const slot *s) {
  if (s->fade_length > 0 && m->now < s->fade_start + s->fade_length) m->settled_until = m->now;
  return mdi_spare_weight(s, m->now);
}

static void write_slot(track *t, const scene_list *scenes, slot_edit edit) {
  slot *s = &t->slots[edit.slot];
  double *numbers[] = {NULL, &s->weight, &s->start, &s->rate, &s->pos};
  if (edit.field == SLOT_WEIGHT) mdi_end_fades(t);
  if (edit.field == SLOT_SCENE) {
    s->scene = (int)edit.value;
    s->origin = edit.origin & ORIGIN_MASK;
  } else {
    *numbers[edit.field] = edit.value;
  }
  if (edit.slot > 0) return;
  if (edit.field == SLOT_SCENE) t->family = 0;
  if (edit.field == SLOT_SCENE && !scene_at(scenes, s->scene)->info.whole) t->resume = s->scene;
  if (edit.field == SLOT_START) t->began = edit.value;
  if (edit.field == SLOT_SCENE || edit.field == SLOT_START) s->once = false;
}

void mdi_mixer_edit(mixer *m, int track_index, slot_edit edit) {
  mixer_lane *lane = &m->lanes[track_index];
  track *t = &m->tracks[track_index];
  mdi_mixer_settle(m);
  if (!lane->is_edited) lane->raw = lane->before;
  lane->raw.aim = t->aim;
  if (edit.slot == 0 && edit.field == SLOT_SCENE && t->slots[0].scene != (int)edit.value)
    *t = lane->raw;
  write_slot(t, scenes_of(m, track_index), edit);
  write_slot(&lane->raw, scenes_of(m, track_index), edit);
  lane->edited = *t;
  lane->is_edited = true;
  lane->own.made = lane->stance.made = lane->whole.made = false;
}

void mdi_mixer_play(mixer *m, int track_index, request wanted) {
  const md25_scene *playing = scene_on(m, track_index, wanted.scene);
  m->pending = wanted.made = true;
  if (playing->whole) wanted.family = 0; // every part starts it afresh, and so in step
  if (!playing->whole) m->lanes[track_index].own = wanted;
  if (!scene_at(scenes_of(m, track_index), wanted.scene)->bones)
    m->lanes[track_index].stance = wanted;
  if (!playing->whole && !m->lanes[track_index].whole.made) return;
  for (int t = 0; t < m->character->track_count; t++) {
    request *whole = &m->lanes[t].whole;
    whole->made = false;
    if (!playing->whole) continue;
    *whole = wanted;
    if (t != track_index) whole->scene = mdi_find_scene(scenes_of(m, t), playing->name);
    whole->made = t == track_index || whole->scene >= 0;
  }
}

// ---- One-shots ---------------------------------------------------------------------------------

static bool already_plays(const track *t, const request *wanted) {
  return t->slots[0].scene == wanted->scene && (!wanted->timed || t->began == wanted->start);
}

// When the one-shot that the tick found will end, at the rate that it has; infinite if never.
static double end_of_oneshot(const mixer *m, int t) {
  const track *was = &m->lanes[t].before;
  const slot *s = &was->slots[0];
  if (!s->once || s->rate == 0) return HUGE_VAL;
  const md25_scene *playing = scene_on(m, t, s->scene);
  double end = s->rate > 0 ? playing->count : -1;
  return s->start + (end - s->pos) / (playing->fps * s->rate);
}

// What is running will stop at `end`, which is known only to within rounding.
static bool note_running(mixer *m, bool running, double end) {
  double early = end - 1e-6 - fabs(end) * 1e-12;
  if (running && early < m->settled_until) m->settled_until = early;
  return running;
}

bool mdi_mixer_is_running(mixer *m, int track_index, const request *wanted) {
  const track *was = &m->lanes[track_index].before;
  if (was->slots[0].once && already_plays(was, wanted)) {
    double end = end_of_oneshot(m, track_index);
    return note_running(m, m->now < end - instant, end);
  }
  if (was->finished.known && was->finished.scene == wanted->scene &&
      was->finished.began == wanted->start)
    return false;
  const md25_scene *playing = scene_on(m, track_index, wanted->scene);
  double length = playing->count / (double)playing->fps;
  return note_running(m, (m->now - wanted->start) * fabs(wanted->rate) < length - instant,
                      wanted->start + (length - instant) / fabs(wanted->rate));
}

// ---- Settling ----------------------------------------------------------------------------------

// A scene takes over at its own start, or at a one-shot's end, if either fell between the ticks.
// So the tick rate does not show.
static double moment_of_change(const mixer *m, int t, const request *wanted) {
  if (wanted->timed && wanted->start > m->last) return fmin(wanted->start, m->now);
  double end = end_of_oneshot(m, t);
  return end > m->last && end < m->now - instant ? end : m->now;
}

static fade fade_for(const mixer *m, int t, const request *wanted) {
  return (fade){moment_of_change(m, t, wanted), m->first_tick ? 0 : wanted->fade_length};
}

// How many times round its scene a track's first slot has been.
static double phase_of(const mixer *m, int t, double time) {
  const slot *s = m->tracks[t].slots;
  return mdi_slot_position(s, scene_on(m, t, s->scene), time) / scene_on(m, t, s->scene)->count;
}

static void start_scene(mixer *m, int t, const request *wanted, fade over) {
  const md25_scene *playing = scene_on(m, t, wanted->scene);
  bool from_the_end = wanted->rate < 0 && (wanted->once || !playing->loop);
  slot incoming = {.scene = wanted->scene,
                   .once = wanted->once,
                   .start = wanted->timed ? wanted->start : over.start,
                   .pos = from_the_end ? playing->count - 1 : 0,
                   .rate = wanted->rate};
  track *changed = &m->tracks[t];
  m->settled_until = m->now;
  if (changed->slots[0].once && end_of_oneshot(m, t) <= m->now + instant) {
    changed->finished.known = true;
    changed->finished.scene = changed->slots[0].scene;
    changed->finished.began = changed->began;
  }
  bool carries_on =
      !wanted->timed && !m->first_tick && wanted->family > 0 && wanted->family == changed->family;
  double began = carries_on ? changed->began : incoming.start;
  if (carries_on) incoming.pos = phase_of(m, t, over.start) * playing->count;
  const slot *stance = &changed->slots[mdi_stance_slot(changed, scenes_of(m, t))];
  if (stance != changed->slots && stance->scene == wanted->scene && !wanted->timed) {
    incoming.pos = mdi_slot_position(stance, playing, incoming.start);
    began = fmin(stance->start, changed->began - instant); // it is taken up, and not started
  }
  mdi_cross_fade(changed, scenes_of(m, t), incoming, over);
  changed->began = began;
}

// Keeps what plays beneath a masked scene up to date. It has no slots to fade through, so it cuts.
static void update_stance(mixer *m, int t) {
  const request *wanted = &m->lanes[t].stance;
  int index = mdi_stance_slot(&m->tracks[t], scenes_of(m, t));
  if (index == 0 || !wanted->made) return;
  slot *s = &m->tracks[t].slots[index];
  if (s->scene != wanted->scene || s->rate != wanted->rate) m->settled_until = m->now;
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

// Winds a track back to before its requests. Returns the one that counts.
static request rewind_track(mixer *m, int t) {
  const mixer_lane *lane = &m->lanes[t];
  request wanted = lane->whole.made ? lane->whole : lane->own;
  // Rules may edit a scene that rules which extend them then overrule, on every tick. The scene
  // that they ask for again must go on, and not start afresh.
  bool overruled = wanted.made && already_plays(&lane->before, &wanted) && lane->is_edited &&
                   !already_plays(&lane->edited, &wanted);
  double aim = m->tracks[t].aim;
  m->tracks[t] = lane->is_edited && !overruled ? lane->edited : lane->before;
  m->tracks[t].aim = aim;
  return wanted;
}

static bool plays_whole(const mixer *m, int t) {
  return scene_on(m, t, m->tracks[t].slots[0].scene)->whole;
}

static bool changes_scene(const mixer *m, int t, const request *wanted) {
  bool never_started = m->first_tick && !m->lanes[t].is_edited;
  return wanted->made && (never_started || !already_plays(&m->tracks[t], wanted));
}

// Finds the fade that all parts share, if they enter or leave a whole-body scene.
static bool whole_body_change(const mixer *m, const request *wanted, fade *shared) {
  bool found = false;
  for (int t = 0; t < m->character->track_count; t++) {
    if (!changes_scene(m, t, &wanted[t])) continue;
    if (!m->lanes[t].whole.made && !plays_whole(m, t)) continue;
    fade own = fade_for(m, t, &wanted[t]);
    if (!found || m->lanes[t].whole.made || own.start < shared->start) *shared = own;
    if (m->lanes[t].whole.made) return true;
    found = true;
  }
  return found;
}

void mdi_mixer_settle(mixer *m) {
  if (!m->pending) return;
  m->pending = false;
  request wanted[MD25_MAX_PARTS];
  int count = m->character->track_count;
  for (int t = 0; t < count; t++) wanted[t] = rewind_track(m, t);
  fade shared = {0, 0};
  bool whole_changes = whole_body_change(m, wanted, &shared);
  for (int t = 0; t < count; t++) {
    bool in_step = whole_changes && (m->lanes[t].whole.made || plays_whole(m, t));
    if (in_step && !wanted[t].made && !m->lanes[t].is_edited) {
      wanted[t] = (request){.made = true, .scene = m->tracks[t].resume, .rate = 1};
    }
    if (changes_scene(m, t, &wanted[t])) {
      start_scene(m, t, &wanted[t], in_step ? shared : fade_for(m, t, &wanted[t]));
    } else if (wanted[t].made && wanted[t].rate != m->tracks[t].slots[0].rate) {
      m->settled_until = m->now;
      mdi_change_rate(&m->tracks[t], scenes_of(m, t), wanted[t].rate, m->now);
    }
    if (!wanted[t].made) continue;
    m->tracks[t].slots[0].origin = wanted[t].origin & ORIGIN_MASK;
    m->tracks[t].slots[0].once = wanted[t].once;
    m->tracks[t].family = wanted[t].family;
    update_stance(m, t);
  }
}
