#include "pose/mixer.h"

static const scene_list *scenes_of(const mixer *m, int t) {
  return &m->character->tracks[t].scenes;
}

static const md25_scene *scene_on(const mixer *m, int t, int number) {
  return &scene_at(scenes_of(m, t), number)->info;
}

void mdi_mixer_begin(mixer *m) {
  m->pending = false;
  for (int t = 0; t < m->character->track_count; t++) {
    mixer_lane *lane = &m->lanes[t];
    lane->before = m->tracks[t];
    lane->is_edited = lane->own.made = lane->whole.made = false;
  }
}

void mdi_mixer_undo(mixer *m) {
  for (int t = 0; t < m->character->track_count; t++) m->tracks[t] = m->lanes[t].before;
  m->pending = false;
}

void mdi_mixer_note_edit(mixer *m, int track_index) {
  mixer_lane *lane = &m->lanes[track_index];
  lane->edited = m->tracks[track_index];
  lane->is_edited = true;
  lane->own.made = lane->whole.made = false;
}

void mdi_mixer_play(mixer *m, int track_index, request wanted) {
  const md25_scene *playing = scene_on(m, track_index, wanted.scene);
  m->pending = wanted.made = true;
  if (!playing->whole) m->lanes[track_index].own = wanted;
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

// ---- Settling ----------------------------------------------------------------------------------

static bool already_plays(const track *t, const request *wanted) {
  return t->slots[0].scene == wanted->scene && (!wanted->timed || t->began == wanted->start);
}

// A scene that began between ticks fades in from that moment, so the tick rate does not show.
static fade fade_for(const mixer *m, const request *wanted) {
  bool within_tick = wanted->timed && wanted->start > m->last && wanted->start < m->now;
  return (fade){within_tick ? wanted->start : m->now, m->first_tick ? 0 : wanted->fade_length};
}

static void start_scene(mixer *m, int t, const request *wanted, fade over) {
  const md25_scene *playing = scene_on(m, t, wanted->scene);
  bool from_the_end = wanted->rate < 0 && !playing->loop;
  slot incoming = {.scene = wanted->scene,
                   .start = wanted->timed ? wanted->start : m->now,
                   .pos = from_the_end ? playing->count - 1 : 0,
                   .rate = wanted->rate};
  mdi_cross_fade(&m->tracks[t], scenes_of(m, t), incoming, over);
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

// The request whose fade all parts share as they enter or leave a whole-body scene, or NULL.
static const request *whole_body_change(const mixer *m, const request *wanted) {
  const request *leading = NULL;
  for (int t = 0; t < m->character->track_count; t++) {
    if (!changes_scene(m, t, &wanted[t])) continue;
    if (m->lanes[t].whole.made) return &wanted[t];
    if (!plays_whole(m, t)) continue;
    if (!leading || fade_for(m, &wanted[t]).start < fade_for(m, leading).start)
      leading = &wanted[t];
  }
  return leading;
}

void mdi_mixer_settle(mixer *m) {
  if (!m->pending) return;
  m->pending = false;
  request wanted[MD25_MAX_PARTS];
  int count = m->character->track_count;
  for (int t = 0; t < count; t++) wanted[t] = rewind_track(m, t);
  const request *shared = whole_body_change(m, wanted);
  for (int t = 0; t < count; t++) {
    bool in_step = shared && (m->lanes[t].whole.made || plays_whole(m, t));
    if (in_step && !wanted[t].made && !m->lanes[t].is_edited) {
      wanted[t] = (request){.made = true, .scene = m->tracks[t].resume, .rate = 1};
    }
    if (changes_scene(m, t, &wanted[t])) {
      start_scene(m, t, &wanted[t], fade_for(m, in_step ? shared : &wanted[t]));
    } else if (wanted[t].made) {
      mdi_change_rate(&m->tracks[t], scenes_of(m, t), wanted[t].rate, m->now);
    }
  }
}
