#include "split/anatomy.h"

#include "base/memory.h"
#include "split/landmarks.h"
#include "split/neck.h"
#include "split/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float belly_length = 0.15F, least_belly = 0.02F;
static const float level_depth = 0.12F, furthest_lean = 0.35F;
static const float longest_waist = 0.85F, deepest_waist = 0.5F;
static const float leeway = 0.05F; // how far a seam strays from a height that the user gave

static const vec3s *rest_pose(const anatomy *self) {
  return welded_pose(self->body, CLASSIC_STAND);
}

static float at_percent(const anatomy *self, double percent) {
  return self->sole + (float)percent / 100 * self->height;
}

// ---- Cutting at a height -----------------------------------------------------------------------

// A seam lies between what is attached at `bottom` and at `top`, and is drawn towards `best`.
typedef struct band {
  float bottom, best, top;
} band;

static band band_round(const anatomy *self, float height) {
  return (band){height - leeway * self->height, height, height + leeway * self->height};
}

static seam cut_in_band(const anatomy *self, band within, const bool *kept_below) {
  size_t count = (size_t)self->body->point_count;
  bool *below = allocate(count, sizeof *below), *above = allocate(count, sizeof *above);
  float *leaning = allocate(count, sizeof *leaning);
  float depth = fmaxf((within.top - within.bottom) / self->height, leeway);
  for (size_t i = 0; i < count; i++) {
    float at = self->attached_at[i];
    below[i] = at <= within.bottom;
    above[i] = at >= within.top;
    float hanging = fmaxf(at - rest_pose(self)[i].z, 0); // a tail leans towards the legs
    leaning[i] = 4 * (at - hanging / 2 - within.best) / self->height / glm_pow2(depth);
  }
  seam cut = seam_cut(&self->graph, &(seam_plan){.below = below,
                                                 .above = above,
                                                 .kept_below = kept_below,
                                                 .leaning = leaning,
                                                 .attached_at = self->attached_at,
                                                 .rise_cost = 1,
                                                 .bridge_cost = 0.05F,
                                                 .size = self->height});
  free(leaning);
  free(above);
  free(below);
  return cut;
}

// ---- The waist ---------------------------------------------------------------------------------

// A low waist leaves the torso room to bend. A robe has its crotch at the hem, and its hips higher.
static band guess_waist(const anatomy *self) {
  float hips = fmaxf(self->crotch, glm_lerp(self->sole, self->shoulder, 0.5F));
  return (band){hips, glm_lerp(hips, self->shoulder, 0.4F), glm_lerp(hips, self->shoulder, 0.85F)};
}

// The sides of the box round a seam in pose 0, as shares of the height.
static vec3s size_of(const anatomy *self, const seam *cut) {
  vec3s least = glms_vec3_broadcast(INFINITY), most = glms_vec3_broadcast(-INFINITY);
  for (int i = 0; i < cut->ring.count; i++) {
    least = glms_vec3_minv(least, rest_pose(self)[cut->ring.points[i]]);
    most = glms_vec3_maxv(most, rest_pose(self)[cut->ring.points[i]]);
  }
  return glms_vec3_divs(glms_vec3_sub(most, least), self->height);
}

static bool is_above(const anatomy *self, const seam *cut, float height) {
  return cut->ring.count > 0 && point_set_centre(&cut->ring, rest_pose(self)).z > height;
}

// Loose legs come off for next to nothing, but hips that twist would leave them behind. So a level
// ring further up is better, if there is one. Each try gives the legs more of the trunk.
static seam cut_waist(const anatomy *self) {
  enum { TRIES = 3 };
  const band usual = guess_waist(self);
  float hips = glm_lerp(usual.bottom, usual.best, 0.7F);
  float ribs = glm_lerp(usual.best, usual.top, 0.7F);
  seam low = cut_in_band(self, usual, NULL);
  for (int i = 1; i <= TRIES && !is_above(self, &low, hips); i++) {
    band raised = usual;
    raised.bottom = glm_lerp(usual.bottom, usual.top, (float)i / (TRIES + 1));
    seam high = cut_in_band(self, raised, NULL);
    bool is_better = is_above(self, &high, hips) && !is_above(self, &high, ribs) &&
                     size_of(self, &high).z < level_depth &&
                     (low.is_joint || high.length < 1.5F * low.length);
    seam_free(is_better ? &low : &high);
    if (is_better) low = high;
  }
  return low;
}

// Returns NULL, or why the top would tear from the rest if it twisted on this cut. What has no
// stride passes if it turns like a turret.
static const char *fault_in_waist(const anatomy *self) {
  vec3s size = size_of(self, &self->waist);
  if (size.x > longest_waist) return "it is long and low, like a beast on all fours or a vehicle";
  vec3s lean = glms_vec3_sub(rest_pose(self)[self->crown], anatomy_waist(self, CLASSIC_STAND));
  if (fabsf(lean.y) > furthest_lean * self->height) return "its legs are not under its head";
  if (size.z > deepest_waist) return "no edges go round its middle";
  if (!self->strides && fminf(size.x, size.y) < 0.4F * fmaxf(size.x, size.y))
    return "its feet take no steps and its middle is not round, like a rider in a chair";
  return NULL;
}

// ---- The neck ----------------------------------------------------------------------------------

// A folder needs a head even if the player has none. The torso's highest triangle stands in.
static void cut_token_head(anatomy *self) {
  const welded_mesh *body = self->body;
  int top = 0;
  float highest = -INFINITY;
  seam_free(&self->neck);
  self->neck = (seam){.below = allocate((size_t)body->triangle_count, sizeof(bool))};
  for (int t = 0; t < body->triangle_count; t++) {
    float sum = 0;
    for (int k = 0; k < 3; k++) sum += self->attached_at[welded_corner(body, t, k)];
    self->neck.below[t] = true;
    if (self->waist.below[t] || sum <= highest) continue;
    highest = sum;
    top = t;
  }
  self->neck.below[top] = false;
  for (int k = 0; k < 3; k++) point_set_add(&self->neck.ring, welded_corner(body, top, k));
}

static int triangles_in(const anatomy *self, body_part part) {
  int count = 0;
  for (int t = 0; t < self->body->triangle_count; t++) count += anatomy_part_of(self, t) == part;
  return count;
}

static void cut_neck(anatomy *self, double percent) {
  if (percent == 0) {
    self->has_neck = neck_guess(self);
  } else if (percent < NO_NECK) {
    self->neck = cut_in_band(self, band_round(self, at_percent(self, percent)), self->waist.below);
    self->has_neck = self->neck.ring.count > 0;
  }
  self->has_neck = self->has_neck && triangles_in(self, BODY_TORSO) > 0;
  if (self->has_neck) return;
  seam_free(&self->neck);
  float face = glm_lerp(self->shoulder, self->sole + self->height, 0.5F);
  self->neck = cut_in_band(self, band_round(self, face), self->waist.below);
  if (self->neck.ring.count == 0 || triangles_in(self, BODY_TORSO) == 0) cut_token_head(self);
}

// ---- The whole ---------------------------------------------------------------------------------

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
  self->belly = fmaxf(self->belly, least_belly * self->height);
}

const char *anatomy_find(anatomy *self, const welded_mesh *body, const welded_mesh *weapon,
                         const cut_heights *wanted) {
  *self = (anatomy){.body = body};
  if (!landmarks_find(self, weapon)) return "it is flat in pose 0";
  self->waist = wanted->waist > 0
                    ? cut_in_band(self, band_round(self, at_percent(self, wanted->waist)), NULL)
                    : cut_waist(self);
  if (self->waist.ring.count == 0) return "no edges go round its middle";
  const char *fault = wanted->waist > 0 ? NULL : fault_in_waist(self);
  if (fault) return fault;
  cut_neck(self, wanted->neck);
  if (triangles_in(self, BODY_TORSO) == 0) return "no edges go round its middle";
  map_points(self);
  return NULL;
}

void anatomy_free(anatomy *self) {
  surface_free(&self->graph);
  seam_free(&self->waist);
  seam_free(&self->neck);
  for (int part = 0; part < BODY_PARTS; part++) free(self->in_part[part]);
  free(self->attached_at);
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

static double percent_of(const anatomy *self, const seam *cut) {
  float above_sole = point_set_centre(&cut->ring, rest_pose(self)).z - self->sole;
  return glm_clamp(roundf(100 * above_sole / self->height), 1, NO_NECK - 1);
}

cut_heights anatomy_cuts(const anatomy *self) {
  return (cut_heights){percent_of(self, &self->waist),
                       self->has_neck ? percent_of(self, &self->neck) : NO_NECK};
}
