#include "mixer/apply.h"

#include "mixer/cross_fade.h"
#include "pose/stride.h"

double mdi_end_of_oneshot(const track *t, const scene_list *scenes) {
  const slot *s = &t->slots[0];
  if (!s->once || s->rate == 0) return HUGE_VAL;
  const md25_scene *playing = &scene_at(scenes, s->scene)->info;
  double end = s->rate > 0 ? playing->count : -1;
  return s->start + (end - s->pos) / (playing->fps * s->rate);
}

static bool has_changed(const mixer *m, int t) {
  return m->work[t].changed_at > -HUGE_VAL;
}

static double end_of_last_oneshot(const mixer *m, int t) {
  return mdi_end_of_oneshot(has_changed(m, t) ? &m->tracks[t] : &m->work[t].before,
                            track_scenes(m, t));
}

// When a scene that wins the whole tick takes over: at its own start or at the last one-shot's end,
// if either fell between the ticks, and otherwise now.
static double moment_of_change(const mixer *m, int t, const play_request *wanted) {
  if (wanted->timed && wanted->start > m->last) return fmin(wanted->start, m->now);
  double end = end_of_last_oneshot(m, t);
  return end > m->last && end < m->now - INSTANT ? end : m->now;
}

// Here and below, `cause` is NULL at the tick itself.
static fade fade_for(const mixer *m, int t, const play_request *wanted, const timed_cause *cause) {
  double start = cause ? cause->time : fmax(moment_of_change(m, t, wanted), m->work[t].changed_at);
  return (fade){start, m->first_tick ? 0 : wanted->fade_length};
}

// ---- One track ---------------------------------------------------------------------------------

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
  bool keeps_phase = !wanted->timed && !m->first_tick && wanted->unprefixed > 0 &&
                     wanted->unprefixed == changed->unprefixed;
  double began = keeps_phase ? changed->began : incoming.start;
  if (keeps_phase) incoming.pos = phase_of(m, t, over.start) * playing->count;
  const slot *stance = &changed->slots[mdi_stance_slot(changed, track_scenes(m, t))];
  if (stance != changed->slots && stance->scene == wanted->scene && !wanted->timed) {
    incoming.pos = mdi_slot_position(stance, playing, incoming.start);
    began = fmin(stance->start, changed->began - INSTANT); // so that cues take it as resumed
  }
  mdi_cross_fade(changed, track_scenes(m, t), incoming, over);
  changed->began = began;
}

static void continue_scene(mixer *m, int t, const play_request *wanted, double time) {
  if (wanted->rate == m->tracks[t].slots[0].rate) return;
  m->valid_until = m->now;
  mdi_change_rate(&m->tracks[t], track_scenes(m, t), wanted->rate, time);
}

// A move takes its phase from another move, or from one of its own scenes that is playing.
static void start_move(mixer *m, int t, const play_request *wanted, fade over) {
  track *changed = &m->tracks[t];
  const scene_list *scenes = track_scenes(m, t);
  const slot *old = &changed->slots[mdi_stance_slot(changed, scenes)];
  bool is_own = old->scene == wanted->scene || (wanted->share > 0 && old->scene == wanted->partner);
  bool keeps_phase = !m->first_tick && (old->moves || (is_own && !old->once));
  slot at_start = {
      .scene = wanted->scene, .pos = scene_on(m, t, wanted->scene)->lead_in, .start = over.start};
  slot incoming = keeps_phase ? mdi_next_stride(old, scenes, wanted, over.start)
                              : mdi_in_phase(&at_start, scenes, wanted->scene, over.start);
  if (!keeps_phase) incoming.rate = wanted->rate;
  float lead = keeps_phase && old == changed->slots ? mdi_cue_lead(changed, scenes, &incoming) : 0;
  double began = keeps_phase ? changed->began : over.start;
  mdi_cross_fade(changed, scenes, incoming, over);
  changed->began = began;
  changed->cue_lead = lead;
}

static void continue_move(mixer *m, int t, const play_request *wanted, double time) {
  track *changed = &m->tracks[t];
  if (wanted->scene == changed->slots[0].scene && wanted->rate == changed->slots[0].rate) return;
  m->valid_until = m->now;
  slot next = mdi_next_stride(changed->slots, track_scenes(m, t), wanted, time);
  changed->cue_lead = mdi_cue_lead(changed, track_scenes(m, t), &next);
  changed->slots[0] = next;
  changed->last_own_scene = next.scene;
}

static void update_partner(mixer *m, int t, const play_request *wanted, double time) {
  track *changed = &m->tracks[t];
  const scene_list *scenes = track_scenes(m, t);
  bool fits = wanted->share <= 0 || mdi_has_room_for_partner(changed, time) ||
              mdi_free_a_slot(changed, scenes, time);
  if (!fits) m->valid_until = m->now; // the partner joins once a fade has ended
  mdi_set_partner(changed, scenes, wanted->partner, fits ? wanted->share : 0, time);
}

// Applies the request for the stance beneath a masked scene. No slot is left for a fade, so it
// cuts.
static void update_stance(mixer *m, int t, double time) {
  const play_request *wanted = &m->work[t].asked.stance;
  int index = mdi_stance_slot(&m->tracks[t], track_scenes(m, t));
  if (index == 0 || !wanted->made) return;
  slot *s = &m->tracks[t].slots[index];
  if (s->scene != wanted->scene || s->rate != wanted->rate) m->valid_until = m->now;
  if (s->scene != wanted->scene || m->first_tick) {
    bool keeps_phase = wanted->gait && !m->first_tick;
    s->pos = keeps_phase ? mdi_next_stride(s, track_scenes(m, t), wanted, time).pos : 0;
    s->scene = wanted->scene;
    s->start = wanted->timed ? wanted->start : time;
  } else if (s->rate != wanted->rate) {
    s->pos = mdi_slot_position(s, scene_on(m, t, s->scene), time);
    s->start = time;
  }
  s->rate = wanted->rate;
  s->once = wanted->once;
  s->origin = wanted->origin & ORIGIN_MASK;
}

// Whether the cause is this very request's start. Then it plays afresh, even over its own twin.
static bool begins_with(const mixer *m, const play_request *wanted, const timed_cause *cause) {
  if (!cause || !wanted->timed || wanted->call == 0) return false;
  moment from = m->line.calls[wanted->call - 1].holds.from;
  return !comes_before(from, cause->when) && fmin(wanted->start, m->now) == from.time;
}

static inline bool changes_scene(const mixer *m, int t, const play_request *wanted,
                                 const timed_cause *cause) {
  bool never_started = m->first_tick && !m->work[t].is_edited && !has_changed(m, t);
  return wanted->made &&
         (never_started || !already_plays(&m->tracks[t], wanted) || begins_with(m, wanted, cause));
}

static void note_change(mixer *m, int t, const play_request *started, const timed_cause *cause) {
  track_change change = {m->tracks[t], started ? cause->when.time : cause->time, t, ENTRY_UNKNOWN};
  if (started && begins_with(m, started, cause)) {
    bool in_time = is_in_time(change.time, m->last, m->now);
    change.entry = in_time ? ENTRY_AT_START : ENTRY_PART_WAY;
    if (!in_time) change.time = cause->time;
  } else if (started && started->timed && started->start < change.time) {
    change.entry = ENTRY_PART_WAY;
  }
  m->work[t].changed_at = cause->time;
  m->out_of_memory |= !mdi_add_change(&m->line, m->host, &change);
}

static void change_scene(mixer *m, int t, const play_request *wanted, fade over) {
  const track *changed = &m->tracks[t];
  m->valid_until = m->now;
  if (changed->slots[0].once && end_of_last_oneshot(m, t) <= m->now + INSTANT)
    note_ended(m, t, changed->slots[0].scene, changed->began);
  (wanted->gait ? start_move : start_scene)(m, t, wanted, over);
}

// `shared` is the fade of a whole-body change that the track is a part of, or NULL.
static void apply_request(mixer *m, int t, const play_request *wanted, const fade *shared,
                          const timed_cause *cause) {
  double time = cause ? cause->time : m->now, partner_from = time;
  bool starts = changes_scene(m, t, wanted, cause);
  if (starts) {
    fade over = shared ? *shared : fade_for(m, t, wanted, cause);
    change_scene(m, t, wanted, over);
    partner_from = over.start;
  } else {
    (wanted->gait ? continue_move : continue_scene)(m, t, wanted, time);
  }
  m->tracks[t].slots[0].origin = wanted->origin & ORIGIN_MASK;
  if (wanted->gait) update_partner(m, t, wanted, partner_from);
  m->tracks[t].gait = wanted->gait;
  m->tracks[t].slots[0].once = wanted->once;
  m->tracks[t].unprefixed = wanted->unprefixed;
  if (scene_at(track_scenes(m, t), m->tracks[t].slots[0].scene)->bones) update_stance(m, t, time);
  if (cause) note_change(m, t, starts ? wanted : NULL, cause);
}

// ---- Every track -------------------------------------------------------------------------------

static inline bool involves_whole(const mixer *m, int t) {
  return m->work[t].asked.whole.made || scene_on(m, t, m->tracks[t].slots[0].scene)->whole;
}

// Finds the fade that all parts share, if those `affected` enter or leave a whole-body scene.
static bool whole_body_change(const mixer *m, uint64_t affected, const timed_cause *cause,
                              fade *shared) {
  bool found = false;
  for (int t = 0; t < m->character->track_count; t++) {
    const track_requests *asked = &m->work[t].asked;
    if (!(affected >> t & 1) || !involves_whole(m, t)) continue;
    if (!changes_scene(m, t, winning_request(asked), cause)) continue;
    fade own = fade_for(m, t, winning_request(asked), cause);
    if (!found || asked->whole.made || own.start < shared->start) *shared = own;
    if (asked->whole.made) return true;
    found = true;
  }
  return found;
}

static void apply_to_tracks(mixer *m, uint64_t affected, const timed_cause *cause) {
  fade shared = {0, 0};
  bool whole_changes = whole_body_change(m, affected, cause, &shared);
  m->has_whole |= whole_changes;
  m->applied |= whole_changes ? ALL_TRACKS : affected;
  for (int t = 0; t < m->character->track_count; t++) {
    const mixer_track *work = &m->work[t];
    bool in_step = whole_changes && involves_whole(m, t);
    if (!(in_step || affected >> t & 1) || (cause && work->keeps_changes)) continue;
    const play_request *wanted = winning_request(&work->asked);
    if (wanted->made) {
      apply_request(m, t, wanted, in_step ? &shared : NULL, cause);
    } else if (in_step && !work->is_edited) {
      play_request own = {.made = true, .scene = m->tracks[t].last_own_scene, .rate = 1};
      apply_request(m, t, &own, &shared, cause);
    }
  }
}

void mdi_apply_cause(mixer *m, const timed_cause *cause) {
  apply_to_tracks(m, cause->tracks, cause);
}

// Whether a request leaves a track just as it is, as most do.
static bool changes_nothing(const mixer *m, int t, const play_request *wanted) {
  const track *same = &m->tracks[t];
  const slot *s = same->slots;
  return wanted->made && !wanted->gait && !same->gait && already_plays(same, wanted) &&
         wanted->rate == s->rate && wanted->once == s->once && wanted->origin == s->origin &&
         wanted->unprefixed == same->unprefixed && !scene_at(track_scenes(m, t), s->scene)->bones;
}

void mdi_apply_at_tick(mixer *m, uint64_t tracks) {
  bool are_apart = !m->has_whole && !m->first_tick;
  for (int t = 0; are_apart && t < m->character->track_count; t++) {
    if (tracks >> t & 1 && changes_nothing(m, t, &m->work[t].asked.own))
      tracks &= ~((uint64_t)1 << t);
  }
  if (tracks) apply_to_tracks(m, tracks, NULL);
}
