#include "split/anatomy.h"

#include "base/memory.h"
#include "split/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float foot_height = 0.08F, crown_radius = 0.1F, skull_depth = 0.08F;
static const float belly_length = 0.15F;

// The waist lies between these shares of the way from the crotch to the crown.
static const float lowest_waist = 0.1F, highest_waist = 0.5F;

static const vec3s *rest_pose(const anatomy *self) {
  return welded_pose(self->body, CLASSIC_STAND);
}

// The points that can be reached from `start` without leaving a range of heights.
static bool *reach_between(const anatomy *self, int start, float bottom, float top) {
  const vec3s *rest = rest_pose(self);
  bool *open = allocate((size_t)self->body->point_count, sizeof *open);
  for (int i = 0; i < self->body->point_count; i++) {
    open[i] = rest[i].z >= bottom && rest[i].z <= top;
  }
  bool *reached = surface_flood(&self->graph, start, open);
  free(open);
  return reached;
}

// ---- Landmarks ---------------------------------------------------------------------------------

static vec3s mean_in_run(const welded_mesh *body, int point) {
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < CLASSIC_STRIDE_POSES; i++) {
    sum = glms_vec3_add(sum, welded_pose(body, CLASSIC_RUN + i)[point]);
  }
  return glms_vec3_divs(sum, CLASSIC_STRIDE_POSES);
}

// Until the crown is known, the height is that of the whole model, wings and all.
static void measure(anatomy *self) {
  const vec3s *rest = rest_pose(self);
  float top = self->sole = rest[0].z;
  for (int i = 1; i < self->body->point_count; i++) {
    self->sole = fminf(self->sole, rest[i].z);
    top = fmaxf(top, rest[i].z);
  }
  self->height = top - self->sole;
}

// The point near the ground that is furthest to one side during the run: 1 is left, -1 right.
static int find_foot(const anatomy *self, float side) {
  int foot = 0;
  float furthest = -INFINITY;
  for (int i = 0; i < self->body->point_count; i++) {
    if (rest_pose(self)[i].z > self->sole + foot_height * self->height) continue;
    float out = side * mean_in_run(self->body, i).y;
    if (out > furthest) foot = i;
    furthest = fmaxf(furthest, out);
  }
  return foot;
}

// Whether one foot goes forward as the other goes back: a correlation below -0.5.
static bool feet_alternate(const anatomy *self) {
  float left_mean = mean_in_run(self->body, self->feet[0]).x;
  float right_mean = mean_in_run(self->body, self->feet[1]).x;
  float covariance = 0, left_variance = 0, right_variance = 0;
  for (int i = 0; i < CLASSIC_STRIDE_POSES; i++) {
    const vec3s *pose = welded_pose(self->body, CLASSIC_RUN + i);
    float left = pose[self->feet[0]].x - left_mean, right = pose[self->feet[1]].x - right_mean;
    covariance += left * right;
    left_variance += left * left;
    right_variance += right * right;
  }
  return covariance < -0.5F * sqrtf(left_variance) * sqrtf(right_variance);
}

// The least height at which the feet are connected.
static float find_crotch(const anatomy *self) {
  const vec3s *rest = rest_pose(self);
  float crotch = INFINITY, too_low = -INFINITY;
  for (int i = 0; i < self->body->point_count; i++) {
    if (rest[i].z <= too_low || rest[i].z >= crotch) continue;
    bool *reached = reach_between(self, self->feet[0], -INFINITY, rest[i].z);
    *(reached[self->feet[1]] ? &crotch : &too_low) = rest[i].z;
    free(reached);
  }
  return crotch;
}

static vec3s middle_of_legs(const anatomy *self) {
  bool *reached = reach_between(self, self->feet[0], -INFINITY, self->crotch);
  point_set legs = {0};
  for (int i = 0; i < self->body->point_count; i++) {
    if (reached[i]) point_set_add(&legs, i);
  }
  vec3s middle = point_set_centre(&legs, rest_pose(self));
  free(legs.points);
  free(reached);
  return middle;
}

// The highest point that is neither to one side of the legs nor behind them, as a wing would be.
static int find_crown(const anatomy *self) {
  const vec3s *rest = rest_pose(self);
  vec3s legs = middle_of_legs(self);
  float radius = crown_radius * self->height;
  int crown = self->feet[0];
  for (int i = 0; i < self->body->point_count; i++) {
    bool central = fabsf(rest[i].y - legs.y) < radius && rest[i].x > legs.x - radius;
    if (central && rest[i].z > rest[crown].z) crown = i;
  }
  return crown;
}

// ---- Seams -------------------------------------------------------------------------------------

static float above_crotch(const anatomy *self, float share) {
  return glm_lerp(self->crotch, self->sole + self->height, share);
}

// Cuts between what is connected to the feet below `bottom` and to the crown above `top`.
static seam cut_between(const anatomy *self, float bottom, float top, seam_plan plan) {
  bool *below = reach_between(self, self->feet[0], -INFINITY, bottom);
  bool *above = reach_between(self, self->crown, top, INFINITY);
  plan.below = below;
  plan.above = above;
  plan.size = self->height;
  seam result = seam_cut(&self->graph, &plan);
  free(below);
  free(above);
  return result;
}

// A level ring twists cleanly, and a low one leaves the torso room to bend.
static seam cut_waist(const anatomy *self) {
  seam_plan plan = {.rise_cost = 1, .height_cost = 4 / self->height, .base = self->crotch};
  return cut_between(self, above_crotch(self, lowest_waist), above_crotch(self, highest_waist),
                     plan);
}

static float level_distance(vec3s a, vec3s b) {
  return hypotf(a.x - b.x, a.y - b.y);
}

// A part's greatest horizontal distance from `centre`, counting points at or above `bottom`.
static float spread_of(const anatomy *self, body_part part, vec3s centre, float bottom) {
  float spread = 0;
  for (int i = 0; i < 3 * self->body->triangle_count; i++) {
    vec3s at = rest_pose(self)[welded_corner(self->body, i / 3, i)];
    if (anatomy_part_of(self, i / 3) != part || at.z < bottom) continue;
    spread = fmaxf(spread, level_distance(at, centre));
  }
  return spread;
}

// A neck is narrower than the head above it, and far narrower than the shoulders.
static bool neck_is_narrow(const anatomy *self) {
  const point_set *ring = &self->neck.ring;
  if (ring->count == 0) return false;
  vec3s centre = point_set_centre(ring, rest_pose(self));
  float neck = 0;
  for (int i = 0; i < ring->count; i++) {
    neck = fmaxf(neck, level_distance(rest_pose(self)[ring->points[i]], centre));
  }
  return spread_of(self, BODY_HEAD, centre, centre.z) > neck &&
         spread_of(self, BODY_TORSO, centre, self->sole) > 1.5F * neck;
}

// The shortest cut may go round the tip of a hat, so each retry gives the head more of the top.
static bool find_neck(anatomy *self) {
  enum { TRIES = 5 };
  for (int i = 0; i < TRIES; i++) {
    float held = self->sole + (1 - skull_depth * (1 + (float)i / 2)) * self->height;
    seam_free(&self->neck);
    self->neck = cut_between(self, above_crotch(self, highest_waist), held,
                             (seam_plan){.kept_below = self->waist.below});
    if (neck_is_narrow(self)) return true;
  }
  return false;
}

static void map_points(anatomy *self) {
  for (int part = 0; part < BODY_PARTS; part++) {
    self->in_part[part] = allocate((size_t)self->body->point_count, sizeof(bool));
  }
  for (int t = 0; t < self->body->triangle_count; t++) {
    bool *in_part = self->in_part[anatomy_part_of(self, t)];
    for (int k = 0; k < 3; k++) in_part[welded_corner(self->body, t, k)] = true;
  }
  self->from_waist = surface_distances(&self->graph, &self->waist.ring);
  self->from_neck = surface_distances(&self->graph, &self->neck.ring);
  self->belly = belly_length * self->height;
  for (int i = 0; i < self->neck.ring.count; i++) {
    self->belly = fminf(self->belly, self->from_waist[self->neck.ring.points[i]]);
  }
}

const char *anatomy_find(anatomy *self, const welded_mesh *body) {
  *self = (anatomy){.body = body, .graph = surface_build(body)};
  if (!self->graph.connected) return "it is in more than 512 loose pieces";
  measure(self);
  self->feet[0] = find_foot(self, 1);
  self->feet[1] = find_foot(self, -1);
  if (!feet_alternate(self)) return "it has no two feet that take turns in the run, poses 40 to 45";

  self->crotch = find_crotch(self);
  self->crown = find_crown(self);
  self->height = rest_pose(self)[self->crown].z - self->sole;
  if (self->crotch - self->sole >= 0.75F * self->height) return "it has no body above its legs";

  self->waist = cut_waist(self);
  if (!self->waist.is_loop) return "no single loop of edges goes round its waist";
  if (!find_neck(self)) return "it has no neck";
  map_points(self);
  return self->belly > 0 ? NULL : "it has no torso between its waist and its neck";
}

void anatomy_free(anatomy *self) {
  surface_free(&self->graph);
  seam_free(&self->waist);
  seam_free(&self->neck);
  for (int part = 0; part < BODY_PARTS; part++) free(self->in_part[part]);
  free(self->from_waist);
  free(self->from_neck);
}

body_part anatomy_part_of(const anatomy *self, int triangle) {
  if (self->waist.below[triangle]) return BODY_LEGS;
  return self->neck.below[triangle] ? BODY_TORSO : BODY_HEAD;
}

vec3s anatomy_waist(const anatomy *self, int pose) {
  return point_set_centre(&self->waist.ring, welded_pose(self->body, pose));
}
