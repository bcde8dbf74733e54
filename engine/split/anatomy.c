#include "split/anatomy.h"

#include "base/memory.h"
#include "split/landmarks.h"
#include "split/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float belly_length = 0.15F, least_belly = 0.02F;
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
    leaning[i] = 4 * (at - within.best) / self->height / glm_pow2(depth);
  }
  seam cut = seam_cut(&self->graph, &(seam_plan){.below = below,
                                                 .above = above,
                                                 .kept_below = kept_below,
                                                 .leaning = leaning,
                                                 .attached_at = self->attached_at,
                                                 .rise_cost = 1,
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

// ---- The neck ----------------------------------------------------------------------------------

static float area_above(const anatomy *self, const seam *cut) {
  float area = 0;
  for (int t = 0; t < self->body->triangle_count; t++) {
    if (!cut->below[t]) area += welded_area(self->body, t);
  }
  return area;
}

static bool takes_a_hand(const anatomy *self, const seam *neck) {
  for (int i = 0; i < 3 * self->body->triangle_count; i++) {
    int point = welded_corner(self->body, i / 3, i);
    if (!neck->below[i / 3] && (point == self->hands[0] || point == self->hands[1])) return true;
  }
  return false;
}

// How much a cut takes off for its girth. It is 0 for a scrap, and for a mere bulge: a half sphere
// has 0.16 of its girth squared, and a box's five faces 0.31.
static float rate_neck(const anatomy *self, const seam *neck) {
  float area = area_above(self, neck) / glm_pow2(self->height);
  float girth = fmaxf(neck->length / self->height, 0.25F);
  if (neck->ring.count == 0 || takes_a_hand(self, neck)) return 0;
  return area > 0.22F * girth * girth ? area / girth : 0;
}

// The shortest cut between the shoulders and what is connected to the crown above a height.
static seam cut_under(const anatomy *self, float height) {
  size_t count = (size_t)self->body->point_count;
  bool *below = allocate(count, sizeof *below), *high = allocate(count, sizeof *high);
  for (size_t i = 0; i < count; i++) {
    below[i] = self->attached_at[i] <= self->shoulder;
    high[i] = rest_pose(self)[i].z >= height;
  }
  bool *above = surface_flood(&self->graph, self->crown, high);
  seam cut = seam_cut(&self->graph, &(seam_plan){.below = below,
                                                 .above = above,
                                                 .kept_below = self->waist.below,
                                                 .attached_at = self->attached_at,
                                                 .size = self->height});
  free(above);
  free(high);
  free(below);
  return cut;
}

// The shortest cut may go round the tip of a hat, so each try gives the head more of the top.
static bool guess_neck(anatomy *self) {
  enum { TRIES = 6 };
  float best = 0;
  for (int i = 1; i <= TRIES; i++) {
    float share = (float)i / (TRIES + 2);
    seam cut = cut_under(self, glm_lerp(self->sole + self->height, self->shoulder, share));
    float rating = rate_neck(self, &cut);
    if (rating > best) {
      seam_free(&self->neck);
      self->neck = cut;
      best = rating;
    } else {
      seam_free(&cut);
    }
  }
  return best > 0;
}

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
    self->has_neck = guess_neck(self);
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
  band waist =
      wanted->waist > 0 ? band_round(self, at_percent(self, wanted->waist)) : guess_waist(self);
  self->waist = cut_in_band(self, waist, NULL);
  if (self->waist.ring.count == 0) return "no edges go round its middle";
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
