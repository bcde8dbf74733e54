#include "mixer/gait.h"

#include "base/hash.h"
#include "pose/stride.h"

#include <string.h>

// ---- Choosing ----------------------------------------------------------------------------------

void mdi_offer_to_gait(gait_choice *choice, gait_scene offered) {
  choice->hash += (uint32_t)scramble((uint64_t)offered.scene + GOLDEN_GAMMA);
  if (offered.speed <= fabs(choice->speed)) {
    if (offered.speed > choice->slower.speed) choice->slower = offered;
  } else if (choice->faster.speed == 0 || offered.speed < choice->faster.speed) {
    choice->faster = offered;
  }
}

// How far a scene's feet take it in a cycle.
static double stride_of(gait_scene s, const scene_list *scenes) {
  return s.speed * cycle_seconds(&scene_at(scenes, s.scene)->info);
}

static bool is_whole(gait_scene s, const scene_list *scenes) {
  return scene_at(scenes, s.scene)->info.whole;
}

void mdi_request_gait(const gait_choice *choice, const scene_list *scenes, double max_rate,
                      play_request *wanted) {
  gait_scene slower = choice->slower, faster = choice->faster;
  bool is_between = slower.speed > 0 && faster.speed > 0;
  double share = slower.speed > 0 ? 0 : 1;
  if (is_between) share = (fabs(choice->speed) - slower.speed) / (faster.speed - slower.speed);
  gait_scene nearest = share > 0.5 ? faster : slower;
  wanted->scene = nearest.scene;
  wanted->unprefixed = 1 + nearest.scene;
  // Other parts could not blend in step, so a whole-body scene plays alone, as `play` has it.
  wanted->gait = is_whole(nearest, scenes) ? 0 : choice->hash | 1;
  if (!is_between || is_whole(slower, scenes) || is_whole(faster, scenes)) {
    double rate = fabs(choice->speed) / nearest.speed;
    wanted->rate = copysign(rate < max_rate ? rate : max_rate, choice->speed);
    return;
  }
  double stride = stride_of(slower, scenes) * (1 - share) + stride_of(faster, scenes) * share;
  wanted->rate = choice->speed / nearest.speed * (stride_of(nearest, scenes) / stride);
  wanted->partner = share > 0.5 ? slower.scene : faster.scene;
  wanted->share = share > 0.5 ? 1 - share : share;
}

// ---- Changing pace -----------------------------------------------------------------------------

bool mdi_continues_gait(const track *t, const play_request *wanted) {
  if (!t->slots[0].moves) return false;
  int partner = wanted->share > 0 ? wanted->partner : -1;
  return t->gait == wanted->gait ||
         (t->slots[0].scene == wanted->scene && partner_of(t) == partner);
}

slot mdi_next_stride(const slot *leader, const scene_list *scenes, const play_request *wanted,
                     double time) {
  slot next = {.scene = wanted->scene, .moves = true, .origin = leader->origin, .start = time};
  next.pos = leader->scene == wanted->scene
                 ? mdi_slot_position(leader, &scene_at(scenes, leader->scene)->info, time)
                 : mdi_in_phase(leader, scenes, wanted->scene, time).pos;
  next.rate = wanted->rate != 0 ? wanted->rate : copysign(0, leader->rate);
  return next;
}

// The cue of another scene that has the same name, and as many of that name listed before it. NULL
// unless the two scenes have equally many.
static const scene_cue *twin_of(const scene *own, int index, const scene *other) {
  int before = 0, surplus = 0;
  for (int i = 0; i < own->cue_count; i++) {
    if (strcmp(own->cues[i].name, own->cues[index].name) != 0) continue;
    before += i < index;
    surplus++;
  }
  const scene_cue *twin = NULL;
  for (int i = 0; i < other->cue_count; i++) {
    if (strcmp(other->cues[i].name, own->cues[index].name) != 0) continue;
    if (before-- == 0) twin = &other->cues[i];
    surplus--;
  }
  return surplus == 0 ? twin : NULL;
}

// From -0.5 to 0.5: how far a position is past a cue, going that way.
static double cycles_past(const scene *s, const scene_cue *cue, double position, double way) {
  return way * remainder(position - cue->pose, cycle_poses(&s->info)) / cycle_poses(&s->info);
}

float mdi_cue_lead(const track *t, const scene_list *scenes, const slot *next) {
  const double margin = 1e-3; // poses, to be clear of the cue itself
  const slot *was = t->slots;
  double way = way_of(next), lead = 0;
  if (way != way_of(was)) return 0;
  const scene *from = scene_at(scenes, was->scene), *to = scene_at(scenes, next->scene);
  double position = mdi_slot_position(was, &from->info, next->start);
  double ahead = way * was->pos + t->cue_lead;
  double given = way * position > ahead ? position : ahead * way;
  if (from == to) return (float)fabs(given - position);
  position = mdi_slot_position(next, &to->info, next->start);
  for (int i = 0; i < to->cue_count; i++) {
    const scene_cue *twin = twin_of(to, i, from);
    if (!twin) continue;
    double twin_past = cycles_past(from, twin, given, way);
    double past = cycles_past(to, &to->cues[i], position, way);
    if ((twin_past >= 0) == (past >= 0) || fabs(twin_past - past) >= 0.5) continue;
    double needed = -past * cycle_poses(&to->info) + (twin_past >= 0 ? margin : -margin);
    if (fabs(needed) > fabs(lead)) lead = needed;
  }
  return (float)lead;
}
