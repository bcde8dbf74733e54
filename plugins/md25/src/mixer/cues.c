#include "mixer/cues.h"

#include <limits.h>
#include <math.h>

// After a long gap between ticks, only the latest passes of a looping scene are reported.
enum { MAX_PASSES = 256 };

// A stretch of a scene that a slot has moved through.
typedef struct sweep {
  const slot *moved;
  double from, to; // positions
  bool includes_from;
  double earliest, latest; // times
} sweep;

static double time_of(const sweep *over, const md25_scene *playing, double position) {
  const slot *s = over->moved;
  if (s->rate == 0) return over->latest;
  double time = s->start + (position - s->pos) / (playing->fps * s->rate);
  return fmax(over->earliest, fmin(time, over->latest));
}

static void report_passes(const cue_search *search, const sweep *over, const md25_scene *playing,
                          const scene_cue *cue) {
  // Mirroring a backward sweep makes it a forward one.
  double sign = over->to < over->from ? -1 : 1;
  double from = sign * over->from, to = sign * over->to, last = sign * cue->pose;
  int period = playing->count - playing->lead_in;
  bool repeats = loops(over->moved, playing) && cue->pose >= playing->lead_in;
  if (repeats) last += floor((to - last) / period) * period;
  for (int pass = 0; pass < (repeats ? MAX_PASSES : 1) && last <= to; pass++) {
    double at = last - (double)pass * period;
    if (at < from || (at == from && !over->includes_from)) return;
    if (repeats && sign * at >= 0 && sign * at < playing->lead_in) continue;
    search->found(search->context, cue->name, time_of(over, playing, sign * at));
  }
}

// Cues are on whole poses, and most ticks reach none.
static bool is_between_poses(const sweep *over) {
  if (!(over->from > 0 && over->from < INT_MAX)) return false;
  double pose = (int)over->from;
  return over->from > pose && over->to > pose && over->to < pose + 1;
}

static void report_sweep(const cue_search *search, const sweep *over) {
  if (is_between_poses(over)) return;
  const scene *playing = scene_at(search->scenes, over->moved->scene);
  for (int i = 0; i < playing->cue_count; i++) {
    if (playing->cues[i].pose >= playing->info.count) continue; // clamped off the scene
    report_passes(search, over, &playing->info, &playing->cues[i]);
  }
}

static double position_at(const cue_search *search, const slot *s, double time) {
  return mdi_slot_position(s, &scene_at(search->scenes, s->scene)->info, time);
}

// Reports the cues that a track's current scene passes between two times. It may begin between
// them, and if `fresh` a cue at its position at `from` counts too.
static void report_current(const cue_search *search, const track *t, double from, double to,
                           bool fresh) {
  const slot *s = &t->slots[0];
  if (t->began > to) return;
  bool begins = fresh || t->began > from;
  sweep over = {s,      position_at(search, s, from), position_at(search, s, to),
                begins, from < to ? from : to,        to};
  double way = way_of(s), given = s->pos + way * t->cue_lead;
  if (t->cue_lead > 0 && way * over.to <= way * given) return;
  if (t->cue_lead > 0 && way * over.from < way * given) over.from = given;
  report_sweep(search, &over);
}

// Reports the cues that a move's new scene has passed, although the one before it had not.
static void report_owed(const cue_search *search) {
  const slot *s = search->after->slots;
  double at = position_at(search, s, s->start), behind = at + way_of(s) * search->after->cue_lead;
  report_sweep(search, &(sweep){s, behind, at, false, search->now, search->now});
}

// Reports the cues that rules have moved a scene past, by writing its start or its position.
static void report_jump(const cue_search *search) {
  const slot *was = &search->before->slots[0], *is = &search->after->slots[0];
  if (is->start == was->start && is->pos == was->pos && is->rate == was->rate) return;
  double from = position_at(search, was, search->now), to = position_at(search, is, search->now);
  bool loop = loops(is, &scene_at(search->scenes, is->scene)->info);
  bool onward = is->rate < 0 ? to < from : to > from;
  // A scene that waited past its end, and is now sent back from there, has not moved.
  bool only_stopped = !loop && is->start == search->now && is->rate != was->rate;
  if (!onward || only_stopped) return;
  report_sweep(search, &(sweep){is, from, to, false, search->now, search->now});
}

// Whether the new scene begins part of the way in, so that its earlier cues must not fire. It does
// if it started before the scene that it replaces, or if it continues that one under another name,
// as a crouched shot continues a standing one.
static bool is_resumed(const cue_search *search) {
  const track *before = search->before;
  if (search->entry != ENTRY_UNKNOWN) return search->entry == ENTRY_PART_WAY;
  if (!before) return false;
  if (search->after->slots[0].moves && search->after->began == before->began) return true;
  if (search->after->began != before->began) return search->after->began < before->began;
  bool same_name = before->unprefixed > 0 && before->unprefixed == search->after->unprefixed;
  return same_name ||
         !loops(before->slots, &scene_at(search->scenes, before->slots[0].scene)->info);
}

// Reports the cues of the stance that plays beneath a masked scene.
static void report_stance(const cue_search *search, double from) {
  const track *before = search->before;
  if (!before) return;
  int index = mdi_stance_slot(before, search->scenes);
  if (index == 0 && mdi_stance_slot(search->after, search->scenes) == 0) return;
  const slot *s = &before->slots[index];
  if (index > 0) from = search->last;
  from = fmax(from, search->last_tick);
  if (from > search->now) return;
  report_sweep(search, &(sweep){s, position_at(search, s, from),
                                position_at(search, s, search->now), false, from, search->now});
}

void mdi_find_cues(const cue_search *search) {
  const track *before = search->before, *after = search->after;
  if (search->now < search->last) return;
  if (!may_give_cues(after, search->scenes) && !(before && may_give_cues(before, search->scenes)))
    return;
  if (search->entry == ENTRY_UNKNOWN && before && before->slots[0].scene == after->slots[0].scene &&
      before->began == after->began) {
    report_current(search, before, search->last, search->now, false);
    if (after->began <= search->now) report_jump(search);
    if (scene_at(search->scenes, after->slots[0].scene)->bones) report_stance(search, search->last);
    return;
  }
  bool in_time = is_in_time(after->began, search->last, search->now);
  bool from_start = !is_resumed(search) && in_time;
  double change = from_start ? fmin(after->began, search->now) : search->now;
  if (before && change > search->last) report_current(search, before, search->last, change, false);
  report_current(search, after, change, search->now, from_start);
  if (after->cue_lead < 0) report_owed(search);
  report_stance(search, fmax(change, search->last));
}

// ---- Looking ahead -----------------------------------------------------------------------------

static double earliest_in_slot(const slot *s, const scene *playing, double now) {
  const double margin = 1e-3; // in poses, for snapping and rounding
  if (playing->cue_count == 0 || s->rate == 0) return HUGE_VAL;
  double position = mdi_slot_position(s, &playing->info, now), nearest = HUGE_VAL;
  int period = playing->info.count - playing->info.lead_in;
  for (int i = 0; i < playing->cue_count; i++) {
    double ahead = copysign(1, s->rate) * (playing->cues[i].pose - position);
    if (loops(s, &playing->info)) ahead -= floor(ahead / period) * period;
    if (ahead >= 0 && ahead < nearest) nearest = ahead;
  }
  if (fabs(position) > 1e9) return now;
  return now + (nearest - margin) / (playing->info.fps * fabs(s->rate));
}

double mdi_next_cue_time(const track *t, const scene_list *scenes, double now) {
  const slot *stance = &t->slots[mdi_stance_slot(t, scenes)];
  double earliest = earliest_in_slot(t->slots, scene_at(scenes, t->slots[0].scene), now);
  if (stance != t->slots)
    earliest = fmin(earliest, earliest_in_slot(stance, scene_at(scenes, stance->scene), now));
  return t->began > now ? fmin(earliest, t->began) : earliest;
}
