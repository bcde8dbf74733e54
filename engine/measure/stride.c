// Nothing says which vertices are feet, so they are found by what they do: they come near the floor
// and travel far. While one is down it moves steadily one way, which is the ground's.
#include "measure/stride.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST_POSES = 4, MOST_FEET = 16, MOST_POINTS = 1 << 23 };

// Shares of the model's height.
static const float FOOT_HEIGHT = 0.15F; // a foot comes at least this near to the floor
static const float LEAST_REACH = 0.08F; // and in a walk it travels at least this far to and fro
static const float TOUCHING = 0.025F;   // some foot comes this near
static const float CLEARANCE = 0.04F;   // at this height it is leaving the floor

static const float LEAST_BIAS = 0.03F; // how much more of the feet's low moves go one way
static const float ROUNDING = 0.12F;   // the share by which a steady foot's moves may differ
static const float IN_STEP = 0.3F;     // the least likeness of two points of one foot
static const float FORWARDS = 0.9F;    // the cosine of the furthest that a shuffle may veer

// Of the points in the feet that go the ground's way from one pose to the next, the lowest.
typedef struct contact {
  int point;
  float height;
  float weight; // 1 on the floor, falling to 0 above it
  float slide;  // how far it goes; 0 if no point goes that way
  bool lands;   // some foot lands in this pose
} contact;

typedef struct footwork {
  const point_cycle *cycle;
  bool is_walk;        // the caller knows that it is one
  float floor, height; // of the whole model, over the whole cycle
  float reach;         // the longest travel of a foot
  bool *in_foot;       // for each point
  contact *contacts;   // for each pose
  vec2s way;           // a unit vector: how the ground moves
  float step;          // how far it moves from pose to pose
  float steady_poses;  // for how long the feet keep that pace
} footwork;

static vec3s point_at(const footwork *self, int pose, int point) {
  const point_cycle *cycle = self->cycle;
  return cycle->points[pose % cycle->pose_count * cycle->point_count + point];
}

// How far along the ground's way a point is.
static float along(const footwork *self, int pose, int point) {
  return glms_vec2_dot(glms_vec2(point_at(self, pose, point)), self->way);
}

// How far a point goes that way, from a pose to the next.
static float slide_of(const footwork *self, int pose, int point) {
  return along(self, pose + 1, point) - along(self, pose, point);
}

static float height_between(const footwork *self, int pose, int point) {
  return (point_at(self, pose, point).z + point_at(self, pose + 1, point).z) / 2;
}

// The least and greatest corners of a point's path.
static void bound_path(const footwork *self, int point, vec3s *low, vec3s *high) {
  *low = *high = point_at(self, 0, point);
  for (int pose = 1; pose < self->cycle->pose_count; pose++) {
    *low = glms_vec3_minv(*low, point_at(self, pose, point));
    *high = glms_vec3_maxv(*high, point_at(self, pose, point));
  }
}

// ---- The feet ----------------------------------------------------------------------------------

static void find_floor(footwork *self) {
  float top = -INFINITY;
  self->floor = INFINITY;
  for (int point = 0; point < self->cycle->point_count; point++) {
    vec3s low, high;
    bound_path(self, point, &low, &high);
    self->floor = fminf(self->floor, low.z);
    top = fmaxf(top, high.z);
  }
  self->height = top - self->floor;
}

// How far a point travels to and fro, or 0 if it stays well above the floor.
static float reach_of(const footwork *self, int point) {
  vec3s low, high;
  bound_path(self, point, &low, &high);
  bool comes_down = low.z <= self->floor + FOOT_HEIGHT * self->height;
  return comes_down ? hypotf(high.x - low.x, high.y - low.y) : 0;
}

// A robe's hem or a dragging tail is as low as a foot, but travels less.
static bool find_feet(footwork *self) {
  int count = self->cycle->point_count;
  for (int point = 0; point < count; point++)
    self->reach = fmaxf(self->reach, reach_of(self, point));
  bool touches = false;
  for (int point = 0; point < count; point++) {
    vec3s low, high;
    bound_path(self, point, &low, &high);
    self->in_foot[point] = reach_of(self, point) >= 0.4F * self->reach;
    touches |= self->in_foot[point] && low.z < self->floor + TOUCHING * self->height;
  }
  return touches && self->reach > LEAST_REACH * self->height;
}

// A fall or a leap ends far from where it began. A walk's last step is like its others.
static bool comes_full_circle(const footwork *self) {
  float longest = 0, last = 0;
  for (int pose = 0; pose < self->cycle->pose_count; pose++) {
    longest = fmaxf(longest, last);
    last = 0;
    for (int point = 0; point < self->cycle->point_count; point++)
      last += glms_vec3_distance(point_at(self, pose, point), point_at(self, pose + 1, point));
  }
  return last <= 2 * longest;
}

// ---- The speed ---------------------------------------------------------------------------------

// The line along which the feet go to and fro: the principal axis of their moves.
static vec2s find_axis(const footwork *self) {
  float xx = 0, xy = 0, yy = 0;
  for (int point = 0; point < self->cycle->point_count; point++) {
    for (int pose = 0; self->in_foot[point] && pose < self->cycle->pose_count; pose++) {
      vec3s move = glms_vec3_sub(point_at(self, pose + 1, point), point_at(self, pose, point));
      xx += move.x * move.x;
      xy += move.x * move.y;
      yy += move.y * move.y;
    }
  }
  float angle = atan2f(2 * xy, xx - yy) / 2;
  return (vec2s){{cosf(angle), sinf(angle)}};
}

// A foot goes round a loop: with the ground while it is low, and against it while it is high. So
// its moves, weighted by how low they are, add up to the ground's way. Returns false if they cancel
// out because the feet retrace their paths, as in a sway or a kick.
static bool find_way(footwork *self) {
  float sum = 0, total = 0;
  self->way = find_axis(self);
  for (int point = 0; point < self->cycle->point_count; point++) {
    for (int pose = 0; self->in_foot[point] && pose < self->cycle->pose_count; pose++) {
      float above = height_between(self, pose, point) - self->floor;
      float move = slide_of(self, pose, point) * expf(-above / (CLEARANCE * self->height));
      sum += move;
      total += fabsf(move);
    }
  }
  if (sum < 0) self->way = glms_vec2_negate(self->way);
  return fabsf(sum) > LEAST_BIAS * total;
}

static contact find_contact(const footwork *self, int pose) {
  contact lowest = {.height = INFINITY};
  for (int point = 0; point < self->cycle->point_count; point++) {
    if (!self->in_foot[point]) continue;
    float height = height_between(self, pose, point), slide = slide_of(self, pose, point);
    if (slide > 0 && height < lowest.height) lowest = (contact){point, height, .slide = slide};
  }
  return lowest;
}

static contact firmest_contact(const footwork *self) {
  contact lowest = {.height = INFINITY};
  for (int pose = 0; pose < self->cycle->pose_count; pose++) {
    contact each = find_contact(self, pose);
    if (each.height < lowest.height) lowest = each;
  }
  return lowest;
}

static void find_contacts(footwork *self) {
  float lowest = firmest_contact(self).height;
  for (int pose = 0; pose < self->cycle->pose_count; pose++) {
    contact *each = &self->contacts[pose];
    *each = find_contact(self, pose);
    float above = (each->height - lowest) / (CLEARANCE * self->height);
    each->weight = expf(-above * above);
  }
}

// The weighted median of the contacts' slides, which is the one that leaves the least sliding.
static float median_slide(const footwork *self) {
  const contact *first = self->contacts, *end = first + self->cycle->pose_count;
  float best = 0, least = INFINITY;
  for (const contact *tried = first; tried < end; tried++) {
    float left = 0;
    for (const contact *each = first; each < end; each++)
      left += each->weight * fabsf(each->slide - tried->slide);
    if (left < least) {
      best = tried->slide;
      least = left;
    }
  }
  return best;
}

// It is the mean of the slides near the median, since formats round their vertices.
static void find_step(footwork *self) {
  float median = median_slide(self), sum = 0;
  for (contact *each = self->contacts; each < self->contacts + self->cycle->pose_count; each++) {
    if (fabsf(each->slide - median) > ROUNDING * median) continue;
    sum += each->weight * each->slide;
    self->steady_poses += each->weight;
  }
  self->step = self->steady_poses > 0 ? sum / self->steady_poses : 0;
}

// ---- The footsteps -----------------------------------------------------------------------------

// The correlation of two points' slides: 1 if they go to and fro in step, as a heel and its toe do,
// and -1 if they take turns.
static float likeness(const footwork *self, int one, int other) {
  float both = 0, ones = 0, others = 0;
  for (int pose = 0; pose < self->cycle->pose_count; pose++) {
    float a = slide_of(self, pose, one), b = slide_of(self, pose, other);
    both += a * b;
    ones += a * a;
    others += b * b;
  }
  return both == 0 ? 0 : both / sqrtf(ones * others);
}

// Takes from `in_foot` all the points that move with one, and finds their lowest in each pose.
static void take_foot(footwork *self, int point, float *heights) {
  int count = self->cycle->pose_count;
  for (int pose = 0; pose < count; pose++) heights[pose] = INFINITY;
  for (int other = 0; other < self->cycle->point_count; other++) {
    if (!self->in_foot[other] || likeness(self, point, other) <= IN_STEP) continue;
    self->in_foot[other] = false;
    for (int pose = 0; pose < count; pose++)
      heights[pose] = fminf(heights[pose], point_at(self, pose, other).z);
  }
}

// A foot lands when it is first down and going the ground's way, after it has swung against it.
// The first time round the cycle only finds how things stand at its start.
static void mark_landings(footwork *self, int point, const float *heights) {
  int count = self->cycle->pose_count;
  float lowest = INFINITY, highest = -INFINITY, hindmost = -INFINITY;
  for (int pose = 0; pose < count; pose++) {
    if (slide_of(self, pose, point) > 0) lowest = fminf(lowest, heights[pose]);
    highest = fmaxf(highest, heights[pose]);
  }
  bool swung = false;
  for (int pose = 0; pose < 2 * count; pose++) {
    float place = along(self, pose, point);
    hindmost = fmaxf(hindmost, place);
    swung |= hindmost - place > reach_of(self, point) / 3;
    bool down = heights[pose % count] <= lowest + (highest - lowest) / 4;
    if (!swung || !down || slide_of(self, pose, point) <= 0) continue;
    if (pose >= count) self->contacts[pose - count].lands = true;
    hindmost = place;
    swung = false;
  }
}

// Returns how many feet there are. Those that land together count as one.
static int find_landings(footwork *self) {
  float *heights = allocate((size_t)self->cycle->pose_count, sizeof *heights);
  contact first = firmest_contact(self), foot = first;
  int feet = 0;
  for (; feet < MOST_FEET && foot.height < first.height + 1.5F * CLEARANCE * self->height; feet++) {
    take_foot(self, foot.point, heights);
    mark_landings(self, foot.point, heights);
    foot = firmest_contact(self);
  }
  free(heights);
  return feet;
}

// ---- Two feet that take turns ------------------------------------------------------------------
//
// Many a crouch or shuffle never plants a foot: one stays in the air, or both skim the floor and
// retrace their paths. Heights then say little, so this goes by how the feet swing.

// The point of the feet that travels furthest, of those that take turns with `other`, or of all if
// that is -1. Returns -1 if there is none.
static int furthest_point(const footwork *self, int other) {
  int best = -1;
  float furthest = LEAST_REACH * self->height;
  for (int point = 0; point < self->cycle->point_count; point++) {
    float reach = self->in_foot[point] ? reach_of(self, point) : 0;
    if (reach <= furthest || (other >= 0 && likeness(self, point, other) > -IN_STEP)) continue;
    best = point;
    furthest = reach;
  }
  return best;
}

static bool find_pair(footwork *self, int feet[2]) {
  find_feet(self);
  feet[0] = furthest_point(self, -1);
  feet[1] = feet[0] < 0 ? -1 : furthest_point(self, feet[0]);
  return feet[1] >= 0;
}

// The pose in which a point is furthest ahead, by the one sine wave that best fits its whole path.
static int foremost_pose(const footwork *self, int point) {
  int count = self->cycle->pose_count;
  float cosines = 0, sines = 0, turn = 2 * GLM_PIf / (float)count;
  for (int pose = 0; pose < count; pose++) {
    cosines -= along(self, pose, point) * cosf(turn * (float)pose);
    sines -= along(self, pose, point) * sinf(turn * (float)pose);
  }
  return ((int)ceilf(atan2f(sines, cosines) / turn - 0.25F) + count) % count;
}

// Whether two poses are half a cycle apart, give or take a pose or a twelfth of it.
static bool are_opposite(const footwork *self, int one, int other) {
  int count = self->cycle->pose_count, doubled_error = abs(2 * abs(one - other) - count);
  return doubled_error <= 2 || 6 * doubled_error <= count;
}

// Has each foot land where it is furthest ahead, if that gives an even pace.
static bool land_in_turn(footwork *self, const int feet[2]) {
  int one = foremost_pose(self, feet[0]), other = foremost_pose(self, feet[1]);
  if (!are_opposite(self, one, other)) return false;
  for (int pose = 0; pose < self->cycle->pose_count; pose++)
    self->contacts[pose].lands = pose == one || pose == other;
  return true;
}

static bool lands_evenly(const footwork *self) {
  int found = 0, poses[2];
  for (int pose = 0; pose < self->cycle->pose_count; pose++) {
    if (self->contacts[pose].lands) poses[found++ % 2] = pose;
  }
  return found > 2 || (found == 2 && are_opposite(self, poses[0], poses[1]));
}

// A shuffling foot lifts, but by far less than it travels. A swimmer's kicks up and down.
static bool skims(const footwork *self, int point) {
  vec3s low, high;
  bound_path(self, point, &low, &high);
  float lift = high.z - low.z;
  return lift > TOUCHING * self->height && lift < reach_of(self, point) / 2;
}

// In a lunge the feet part and close again. In a walk each gets ahead of the other.
static bool pass_each_other(const footwork *self, const int feet[2]) {
  float least = INFINITY, most = -INFINITY;
  for (int pose = 0; pose < self->cycle->pose_count; pose++) {
    float lead = along(self, pose, feet[0]) - along(self, pose, feet[1]);
    least = fminf(least, lead);
    most = fmaxf(most, lead);
  }
  return fminf(-least, most) > (most - least) / 10;
}

// A walker's middle keeps its height, unlike that of one who jumps or falls.
static bool stays_level(const footwork *self) {
  float least = INFINITY, most = -INFINITY;
  for (int pose = 0; pose < self->cycle->pose_count; pose++) {
    float sum = 0;
    for (int point = 0; point < self->cycle->point_count; point++)
      sum += point_at(self, pose, point).z;
    least = fminf(least, sum);
    most = fmaxf(most, sum);
  }
  return (most - least) / (float)self->cycle->point_count < FOOT_HEIGHT * self->height;
}

static float mean_slide(const footwork *self, const int feet[2]) {
  float sum = 0, poses = 0;
  for (int i = 0; i < 2 * self->cycle->pose_count; i++) {
    float slide = slide_of(self, i / 2, feet[i % 2]);
    sum += fmaxf(slide, 0);
    poses += slide > 0 ? 1 : 0;
  }
  return sum / poses;
}

// Where the feet do not show the ground's way, the walk is taken to go forwards. It must go that
// way, since feet that swing in any other are more often dancing.
static bool shuffles(footwork *self) {
  int feet[2];
  find_feet(self);
  if (!find_way(self) && self->way.x > 0) self->way = glms_vec2_negate(self->way);
  if (self->way.x > -FORWARDS) return false;
  if (!find_pair(self, feet) || !skims(self, feet[0]) || !skims(self, feet[1]) ||
      !pass_each_other(self, feet) || !stays_level(self))
    return false;
  self->step = mean_slide(self, feet);
  return land_in_turn(self, feet);
}

// For what is known to be a walk, however little it looks like one. Feet that do not take turns
// hop.
static bool swings(footwork *self) {
  int feet[2];
  find_feet(self);
  if (furthest_point(self, -1) < 0) { // a belly or a tail may dip below the feet
    self->floor += FOOT_HEIGHT * self->height;
    find_feet(self);
  }
  if (!find_way(self) && self->way.x > 0) self->way = glms_vec2_negate(self->way);
  if (!find_pair(self, feet)) feet[1] = feet[0];
  if (feet[0] < 0) return false;
  self->step = mean_slide(self, feet);
  int one = foremost_pose(self, feet[0]), other = foremost_pose(self, feet[1]);
  for (int pose = 0; pose < self->cycle->pose_count; pose++)
    self->contacts[pose].lands = pose == one || pose == other;
  return self->step > 0;
}

// ---- The whole ---------------------------------------------------------------------------------

static double to_three_figures(double value) {
  double unit = pow(10, floor(log10(value)) - 2);
  return round(value / unit) * unit;
}

// Between them, the feet of a walker are going the ground's way most of the time.
static bool keeps_going(const footwork *self) {
  int going = 0;
  for (int pose = 0; pose < self->cycle->pose_count; pose++)
    going += self->contacts[pose].slide > self->step / 5;
  return 2 * going > self->cycle->pose_count;
}

// One foot's loop may be a stamp or a lunge. It is a hop if the foot keeps a steady pace a while.
static bool plants_feet(footwork *self) {
  if (!find_feet(self) || !find_way(self)) return false;
  find_contacts(self);
  find_step(self);
  float count = (float)self->cycle->pose_count;
  if (!(self->step * count > 0.7F * self->reach)) return false;
  if (find_landings(self) > 1) return keeps_going(self);
  return self->steady_poses > fmaxf(2.5F, count / 4);
}

static bool walks(footwork *self) {
  find_floor(self);
  if (!comes_full_circle(self)) return false;
  if (!plants_feet(self)) return shuffles(self) || (self->is_walk && swings(self));
  int feet[2];
  if (!lands_evenly(self) && find_pair(self, feet)) land_in_turn(self, feet);
  return true;
}

static stride measure(footwork *self) {
  stride result = {0};
  if (!walks(self)) return result;
  for (int pose = 0; pose < self->cycle->pose_count; pose++) {
    if (self->contacts[pose].lands && result.footstep_count < MOST_FOOTSTEPS)
      result.footsteps[result.footstep_count++] = pose;
  }
  if (result.footstep_count == 0) return result;
  result.speed = to_three_figures(self->step * self->cycle->fps);
  result.way = self->way;
  return result;
}

static stride measure_cycle(const point_cycle *cycle, bool is_walk) {
  if (cycle->pose_count < FEWEST_POSES || cycle->point_count == 0) return (stride){0};
  footwork work = {.cycle = cycle,
                   .is_walk = is_walk,
                   .in_foot = allocate((size_t)cycle->point_count, sizeof *work.in_foot),
                   .contacts = allocate((size_t)cycle->pose_count, sizeof *work.contacts)};
  stride result = measure(&work);
  free(work.in_foot);
  free(work.contacts);
  return result;
}

stride stride_of_cycle(const point_cycle *cycle) {
  return measure_cycle(cycle, false);
}

stride stride_of_walk(const point_cycle *cycle) {
  return measure_cycle(cycle, true);
}

// Of a loop with a lead-in, only the part that repeats is measured. A huge scene is thinned.
stride stride_of_scene(const md25_api *api, const md25_mesh *mesh, const md25_scene *scene) {
  int count = scene->count - scene->lead_in;
  if (count < FEWEST_POSES || scene->first + scene->count > mesh->pose_count) return (stride){0};
  int every = 1 + (int)((int64_t)count * mesh->vertex_count / MOST_POINTS);
  int kept = mesh->vertex_count / every;
  vec3s *points = allocate((size_t)count * (size_t)kept + 1, sizeof *points), *next = points;
  md25_vertex *vertices = allocate((size_t)mesh->vertex_count + 1, sizeof *vertices);
  for (int step = scene->lead_in; step < scene->count; step++) {
    int pose = scene->first + (scene->reversed ? scene->count - 1 - step : step);
    md25_part part = {.size = sizeof part, .mesh = mesh, .weight_count = 1, .weights = {{pose, 1}}};
    api->part_vertices(&part, vertices, mesh->vertex_count);
    for (int i = 0; i < kept * every; i += every) glm_vec3_copy(vertices[i].position, next++->raw);
  }
  stride result = stride_of_cycle(&(point_cycle){points, kept, count, scene->fps});
  for (int i = 0; i < result.footstep_count; i++) result.footsteps[i] += scene->lead_in;
  free(vertices);
  free(points);
  return result;
}
