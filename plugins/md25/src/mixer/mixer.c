#include "mixer/mixer.h"

#include "mixer/apply.h"
#include "mixer/cross_fade.h"
#include "pose/fade.h"

#include <limits.h>

void mdi_mixer_begin(mixer *m) {
  m->pending = m->applied = 0;
  m->has_whole = m->out_of_memory = m->in_span = false;
  m->valid_until = HUGE_VAL;
  m->line.call_count = m->line.change_count = m->effort = 0;
  m->span = whole_tick();
  m->last_span_end = m->span.until;
  for (int t = 0; t < m->character->track_count; t++) {
    mixer_track *work = &m->work[t];
    work->before = m->tracks[t];
    work->changed_at = -HUGE_VAL;
    work->first_call = 0;
    work->is_edited = work->keeps_changes = false;
    clear_requests(&work->asked);
  }
}

void mdi_mixer_undo(mixer *m) {
  for (int t = 0; t < m->character->track_count; t++) m->tracks[t] = m->work[t].before;
  m->line.change_count = 0;
  m->pending = 0;
}

bool mdi_mixer_has_changed(const mixer *m) {
  for (int t = 0; t < m->character->track_count; t++) {
    const track *was = &m->work[t].before, *is = &m->tracks[t];
    if (was->aim != is->aim || was->began != is->began || was->unprefixed != is->unprefixed ||
        was->last_own_scene != is->last_own_scene || was->gait != is->gait ||
        !has_same_slots(was, is))
      return true;
  }
  return false;
}

double mdi_mixer_weight(mixer *m, const track *t, int index) {
  for (int i = 1; i < MD25_SLOTS; i++) {
    bool matters = i == index || t->slots[index].moves;
    if (matters && !fade_has_ended(&t->slots[i], m->now)) m->valid_until = m->now;
  }
  double weights[MD25_SLOTS];
  mdi_slot_weights(t->slots, m->now, weights);
  return weights[index];
}

// ---- Raw fields --------------------------------------------------------------------------------

static void write_slot(track *t, const scene_list *scenes, slot_edit edit) {
  slot *s = &t->slots[edit.slot];
  double *numbers[] = {NULL, &s->weight, &s->start, &s->rate, &s->pos};
  if (edit.slot <= 1) end_partnership(t);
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
  if (edit.field == SLOT_SCENE) s->moves = false;
  if (edit.field == SLOT_SCENE) t->gait = 0;
  t->cue_lead = 0;
}

void mdi_mixer_edit(mixer *m, int track_index, slot_edit edit) {
  mixer_track *work = &m->work[track_index];
  track *t = &m->tracks[track_index];
  mdi_mixer_apply(m);
  if (!work->is_edited) work->raw = work->before;
  work->raw.aim = t->aim;
  if (edit.slot == 0 && edit.field == SLOT_SCENE && t->slots[0].scene != (int)edit.value) {
    *t = work->raw;
    work->changed_at = -HUGE_VAL;
  }
  write_slot(t, track_scenes(m, track_index), edit);
  write_slot(&work->raw, track_scenes(m, track_index), edit);
  work->edited = *t;
  work->is_edited = true;
  work->keeps_changes = work->changed_at > -HUGE_VAL;
  work->first_call = m->line.call_count;
  clear_requests(&work->asked);
  clear_requests(&work->untimed);
}

// ---- Applying ----------------------------------------------------------------------------------

// Undoes the requests that have been applied to a track in this tick.
static void rewind_track(mixer *m, int t) {
  mixer_track *work = &m->work[t];
  const play_request *wanted = winning_request(&work->asked);
  // Base rules may write `frame` on every tick, while rules that extend them play another scene.
  // Then the write is dropped, or that scene would start afresh on every tick.
  bool overruled = work->is_edited && wanted->made && already_plays(&work->before, wanted) &&
                   !already_plays(&work->edited, wanted);
  double aim = m->tracks[t].aim;
  m->tracks[t] = work->is_edited && !overruled ? work->edited : work->before;
  m->tracks[t].aim = aim;
  if (overruled || !work->keeps_changes) work->changed_at = -HUGE_VAL;
}

static void drop_undone_changes(mixer *m) {
  int kept = 0;
  for (int i = 0; i < m->line.change_count; i++) {
    const track_change *change = &m->line.changes[i];
    if (m->work[change->track].changed_at > -HUGE_VAL) m->line.changes[kept++] = *change;
  }
  m->line.change_count = kept;
}

typedef struct winning_calls {
  int scene, stance; // as in play_request.call, or -1 for none
} winning_calls;

// Brings `winners` up to date, and returns a bit for each track where that changes them.
static uint64_t update_winners(const mixer *m, winning_calls *winners) {
  uint64_t changed = 0;
  for (int t = 0; t < m->character->track_count; t++) {
    const track_requests *asked = &m->work[t].asked;
    const play_request *wanted = winning_request(asked);
    winning_calls next = {wanted->made ? wanted->call : -1, -1};
    if (wanted->made && scene_at(track_scenes(m, t), wanted->scene)->bones && asked->stance.made)
      next.stance = asked->stance.call;
    if (next.scene != winners[t].scene || next.stance != winners[t].stance)
      changed |= (uint64_t)1 << t;
    winners[t] = next;
  }
  return changed;
}

// A cause from before the last tick cannot change what has been shown. Its fade begins now, or at
// the last tick if another cause is to follow it.
static void apply_causes(mixer *m, moment first) {
  winning_calls winners[MD25_MAX_PARTS] = {0};
  mdi_gather_requests(m, whole_tick().from);
  update_winners(m, winners);
  for (moment when = first, next; when.time <= m->now && m->effort < MAX_EFFORT; when = next) {
    next = mdi_next_cause(&m->line, when);
    mdi_gather_requests(m, when);
    timed_cause cause = {when, when.time, update_winners(m, winners)};
    if (when.time <= m->last) cause.time = next.time <= m->now ? m->last : m->now;
    if (cause.tracks) mdi_apply_cause(m, &cause);
  }
}

static void apply_timeline(mixer *m) {
  const moment end_of_tick = {m->now, INT_MAX};
  mdi_gather_requests(m, end_of_tick);
  for (int t = 0; t < m->character->track_count; t++) rewind_track(m, t);
  drop_undone_changes(m);
  moment first = mdi_next_cause(&m->line, whole_tick().from);
  if (first.time <= m->now && m->last <= m->now) {
    apply_causes(m, first);
    mdi_gather_requests(m, end_of_tick);
  }
  mdi_apply_at_tick(m, ALL_TRACKS);
}

// Without a timeline or a @whole scene, a track depends on its own requests alone. So rules that
// read a slot between their calls do not have every track worked out again.
static void apply_untimed(mixer *m) {
  uint64_t tracks = m->has_whole ? ALL_TRACKS : m->pending;
  for (int t = 0; t < m->character->track_count; t++) {
    if (tracks >> t & 1 && (m->applied >> t & 1 || m->work[t].is_edited)) rewind_track(m, t);
  }
  mdi_apply_at_tick(m, tracks);
}

void mdi_mixer_apply(mixer *m) {
  if (!m->pending || m->effort >= MAX_EFFORT) return;
  (m->line.call_count > 0 ? apply_timeline : apply_untimed)(m);
  m->pending = 0;
}

const char *mdi_mixer_finish(mixer *m) {
  mdi_mixer_apply(m);
  if (m->effort >= MAX_EFFORT)
    return "too many calls of play and oneshot in a tick that has timed causes; make fewer";
  return m->out_of_memory ? "out of memory" : NULL;
}

// ---- Cues --------------------------------------------------------------------------------------

void mdi_mixer_find_cues(const mixer *m, int track_index, cue_sink *found, void *context) {
  const mixer_track *work = &m->work[track_index];
  const scene_list *scenes = track_scenes(m, track_index);
  const track *is = &m->tracks[track_index];
  bool has_one_scene =
      m->line.change_count == 0 && work->before.slots[0].scene == is->slots[0].scene;
  if (has_one_scene && !may_give_cues(is, scenes)) return;
  cue_search search = {.scenes = scenes,
                       .before = m->first_tick ? NULL : &work->before,
                       .last = m->last,
                       .last_tick = m->last,
                       .found = found,
                       .context = context};
  for (int i = 0; i < m->line.change_count && work->changed_at > -HUGE_VAL; i++) {
    const track_change *change = &m->line.changes[i];
    if (change->track != track_index) continue;
    search.after = &change->after;
    search.entry = change->entry;
    search.now = change->time;
    search.last = fmin(search.last, change->time);
    mdi_find_cues(&search);
    search.before = &change->after;
    search.last = change->entry == ENTRY_PART_WAY ? fmax(change->time, m->last) : change->time;
  }
  search.after = is;
  search.entry = ENTRY_UNKNOWN;
  search.now = m->now;
  mdi_find_cues(&search);
}
