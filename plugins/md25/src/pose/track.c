#include "pose/track.h"

#include <limits.h>
#include <math.h>

// As in DarkPlaces, a position this near to a whole number is that number.
static double snap(double position) {
  if (!(fabs(position) < 1e15)) return position;
  double nearest = (double)(int64_t)(position + copysign(0.5, position));
  return fabs(position - nearest) < 1.0 / 65536 ? nearest : position;
}

// As fmod, which is slow, but never below 0.
static double wrap(double position, int period) {
  if (position >= 0 && position < INT_MAX) {
    int whole = (int)position;
    return position - (whole - whole % period);
  }
  double within = fmod(position, period);
  return within < 0 ? within + period : within;
}

static double clamp(double value, double low, double high) {
  return value < low ? low : value > high ? high : value;
}

double mdi_slot_position(const slot *s, const md25_scene *playing, double time) {
  double elapsed = time > s->start ? time - s->start : 0;
  double position = s->pos + elapsed * playing->fps * s->rate;
  return isfinite(position) ? snap(position) : 0;
}

int mdi_stance_slot(const track *t, const scene_list *scenes) {
  for (int i = 0; i < MD25_SLOTS && !scenes->for_bone_set; i++) {
    if (!scene_at(scenes, t->slots[i].scene)->bones) return i;
  }
  return 0;
}

// A point on one of a scene's two axes: between two steps, `share` of the way to the second.
typedef struct axis_point {
  int steps[2];
  double share;
} axis_point;

static axis_point point_in_time(const slot *s, const md25_scene *playing, double time) {
  if (playing->count == 1) return (axis_point){{0, 0}, 0};
  double position = mdi_slot_position(s, playing, time);
  int last = playing->count - 1, period = playing->count - playing->lead_in;
  if (!loops(s, playing)) {
    position = clamp(position, 0, last);
  } else if (position < 0 || position >= playing->count) {
    position = playing->lead_in + wrap(position - playing->lead_in, period);
  }
  int step = (int)position, next = step < last ? step + 1 : playing->lead_in;
  if (playing->reversed) return (axis_point){{last - step, last - next}, position - step};
  return (axis_point){{step, next}, position - step};
}

static axis_point point_in_aim(double aim, const md25_scene *playing) {
  if (playing->rows == 1) return (axis_point){{0, 0}, 0};
  double position = snap((clamp(aim / MAX_AIM_DEGREES, -1, 1) + 1) / 2 * (playing->rows - 1));
  int row = (int)position;
  return (axis_point){{row, row + 1}, position - row};
}

static inline int add_weight(md25_weight *blend, int count, int pose, double weight) {
  int at = count;
  while (at > 0 && blend[at - 1].pose > pose) at--;
  if (at > 0 && blend[at - 1].pose == pose) {
    blend[at - 1].weight += (float)weight;
    return count;
  }
  for (int i = count; i > at; i--) blend[i] = blend[i - 1];
  blend[at] = (md25_weight){pose, (float)weight};
  return count + 1;
}

static int add_slot(const slot *s, double aim_degrees, const scene_list *scenes, int pose_count,
                    double time, double weight, md25_weight *blend, int count) {
  const md25_scene *playing = &scene_at(scenes, s->scene)->info;
  axis_point when = point_in_time(s, playing, time), aim = point_in_aim(aim_degrees, playing);
  for (int row = 0; row < (aim.share > 0 ? 2 : 1); row++) {
    int first = (int)lowest_pose(playing) + aim.steps[row] * playing->count;
    int early = first + when.steps[0], late = first + when.steps[1];
    double row_share = row ? aim.share : 1 - aim.share;
    double early_share = (1 - when.share) * row_share, late_share = when.share * row_share;
    if (early_share > 0)
      count = add_weight(blend, count, early < pose_count ? early : 0, weight * early_share);
    if (late_share > 0)
      count = add_weight(blend, count, late < pose_count ? late : 0, weight * late_share);
  }
  return count;
}

int mdi_blend_slot(const track *t, int index, const scene_list *scenes, int pose_count, double time,
                   md25_weight blend[4]) {
  return add_slot(&t->slots[index], t->aim, scenes, pose_count, time, 1, blend, 0);
}

int mdi_blend(const track *t, const double weights[MD25_SLOTS], const scene_list *scenes,
              int pose_count, double time, md25_weight blend[MD25_MAX_WEIGHTS]) {
  int count = 0;
  for (int i = 0; i < MD25_SLOTS; i++) {
    if (weights[i] < 1e-12) continue;
    count = add_slot(&t->slots[i], t->aim, scenes, pose_count, time, weights[i], blend, count);
  }
  return count;
}
