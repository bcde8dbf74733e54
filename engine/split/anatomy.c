#include "split/anatomy.h"

#include "base/memory.h"
#include "split/landmarks.h"
#include "split/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float belly_length = 0.15F, least_belly = 0.02F, level_depth = 0.12F,
                   head_offset = 0.08F, thinnest_neck = 0.25F, face_depth = 0.03F;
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

// Loose legs come off for next to nothing, but hips that twist would leave them behind. So a level
// ring further up is better, if there is one.
static seam cut_waist(const anatomy *self) {
  band within = guess_waist(self);
  seam low = cut_in_band(self, within, NULL);
  within.bottom = glm_lerp(within.bottom, within.best, 0.7F);
  if (low.ring.count == 0 || point_set_centre(&low.ring, rest_pose(self)).z > within.bottom)
    return low;
  seam high = cut_in_band(self, within, NULL);
  bool is_level = high.ring.count > 0 && size_of(self, &high).z < level_depth;
  bool is_better = is_level && (low.is_joint || low.length > high.length / 1.5F);
  seam_free(is_better ? &low : &high);
  return is_better ? high : low;
}

// Returns NULL, or why the top would tear from the rest if it twisted on this cut. What has no
// stride passes if it turns like a turret.
static const char *fault_in_waist(const anatomy *self) {
  vec3s size = size_of(self, &self->waist);
  if (size.x > longest_waist) return "it is long and low, like a beast on all fours or a vehicle";
  if (size.z > deepest_waist) return "no edges go round its middle";
  if (!self->strides && fminf(size.x, size.y) < 0.4F * fmaxf(size.x, size.y))
    return "its feet take no steps and its middle is not round, like a rider in a chair";
  return NULL;
}

// ---- The neck ----------------------------------------------------------------------------------

// Returns the area that is above both a cut and a height, and gives its centre.
static float measure_above(const anatomy *self, const seam *cut, float height, vec3s *centre) {
  float area = FLT_MIN;
  for (int i = 0; i < 3 * self->body->triangle_count; i++) {
    vec3s at = rest_pose(self)[welded_corner(self->body, i / 3, i)];
    if (cut->below[i / 3] || at.z < height) continue;
    float share = welded_area(self->body, i / 3) / 3;
    area += share;
    *centre = glms_vec3_lerp(*centre, at, share / area);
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

// How much a cut takes off for its girth. It is 0 for a scrap, for a mere bulge (a half sphere has
// 0.16 of its girth squared), and for what is not over the waist, such as a pack.
static float rate_neck(const anatomy *self, const seam *neck) {
  if (neck->ring.count == 0 || takes_a_hand(self, neck)) return 0;
  float chin = point_set_centre(&neck->ring, rest_pose(self)).z - leeway * self->height;
  vec3s centre = GLMS_VEC3_ZERO_INIT;
  float with_hair = measure_above(self, neck, -INFINITY, &centre);
  float area = measure_above(self, neck, chin, &centre);
  float girth = fmaxf(neck->length, thinnest_neck * self->height);
  vec3s at = glms_vec3_sub(centre, anatomy_waist(self, CLASSIC_STAND));
  float offset = head_offset * self->height;
  bool is_in_place = at.x > -offset && fabsf(at.y) < 1.5F * offset && area > 0.6F * with_hair;
  return is_in_place && area > 0.17F * girth * girth ? area / girth : 0;
}

// The shortest cut between the shoulders and the points that are `above`.
static seam cut_under(const anatomy *self, const bool *above) {
  bool *below = allocate((size_t)self->body->point_count, sizeof *below);
  for (int i = 0; i < self->body->point_count; i++) {
    below[i] = !above[i] && self->attached_at[i] <= self->shoulder - leeway * self->height;
  }
  seam cut = seam_cut(&self->graph, &(seam_plan){.below = below,
                                                 .above = above,
                                                 .kept_below = self->waist.below,
                                                 .attached_at = self->attached_at,
                                                 .size = self->height});
  free(below);
  return cut;
}

// The point that is most up and forward. It is on the head even if a pack or a horn is the crown.
static int find_brow(const anatomy *self) {
  float middle = anatomy_waist(self, CLASSIC_STAND).y, best = -INFINITY;
  int brow = self->crown;
  for (int i = 0; i < self->body->point_count; i++) {
    vec3s at = rest_pose(self)[i];
    float score = fminf(at.z, self->attached_at[i]) + at.x - 2 * fabsf(at.y - middle);
    if (self->attached_at[i] <= self->shoulder || score <= best) continue;
    best = score;
    brow = i;
  }
  return brow;
}

// The shortest cut may go round a nose or the tip of a hat, so each try gives the head more.
// Keeps any that rates above `best`, and returns the best rating.
static float try_necks_round(anatomy *self, int point, float best) {
  static const float reaches[] = {0.05F, 0.09F, 0.13F, 0.18F, 0.25F, 0.35F, 0.5F};
  float *from_point = surface_distances(&self->graph, &(point_set){&point, 1});
  bool *near = allocate((size_t)self->body->point_count, sizeof *near);
  for (int i = 0; i < COUNT_OF(reaches); i++) {
    for (int k = 0; k < self->body->point_count; k++) {
      near[k] = from_point[k] <= reaches[i] * self->height && self->attached_at[k] > self->shoulder;
    }
    seam cut = cut_under(self, near);
    float rating = rate_neck(self, &cut);
    seam_free(rating > best ? &self->neck : &cut);
    if (rating > best) self->neck = cut;
    best = fmaxf(best, rating);
  }
  free(near);
  free(from_point);
  return best;
}

// Loose eyes may be bridged to the collar, on a head that never turns. So every piece that lies
// wholly within the head's box joins the head.
static void adopt_face(anatomy *self) {
  const welded_mesh *body = self->body;
  bool *in_head = allocate((size_t)body->point_count, sizeof *in_head);
  bool *strays = allocate((size_t)body->point_count, sizeof *strays); // by piece
  vec3s box[2];
  glms_aabb_invalidate(box);
  for (int i = 0; i < 3 * body->triangle_count; i++) {
    int point = welded_corner(body, i / 3, i);
    if (self->neck.below[i / 3]) continue;
    in_head[point] = true;
    box[0] =
        glms_vec3_minv(box[0], glms_vec3_subs(rest_pose(self)[point], face_depth * self->height));
    box[1] =
        glms_vec3_maxv(box[1], glms_vec3_adds(rest_pose(self)[point], face_depth * self->height));
  }
  box[0].z = point_set_centre(&self->neck.ring, rest_pose(self)).z - leeway * self->height;
  for (int i = 0; i < body->point_count; i++) {
    bool is_hand = i == self->hands[0] || i == self->hands[1];
    strays[self->graph.piece_of[i]] |= is_hand || !glms_aabb_point(box, rest_pose(self)[i]);
  }
  for (int i = 0; i < body->point_count; i++) in_head[i] |= !strays[self->graph.piece_of[i]];
  seam_free(&self->neck);
  self->neck = cut_under(self, in_head);
  free(strays);
  free(in_head);
}

static bool guess_neck(anatomy *self) {
  if (try_necks_round(self, find_brow(self), try_necks_round(self, self->crown, 0)) == 0)
    return false;
  adopt_face(self);
  return self->neck.ring.count > 0;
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
