#include "split/cut/neck.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float thinnest_neck = 0.25F; // in girth; a loose head counts as having this
static const float chin_depth = 0.05F, face_depth = 0.03F, head_radius = 0.12F;
static const float furthest_back = 0.08F, most_play = 0.1F, longest_neck = 0.15F;

// ---- Rating a cut ------------------------------------------------------------------------------

// Whether a point keeps about the distance from another that it has in pose 0.
static bool moves_with(const anatomy *self, int point, int other) {
  float limit = glms_vec3_distance(anatomy_rest(self)[point], anatomy_rest(self)[other]) +
                most_play * self->height;
  return welded_span(self->body, point, other, limit) < limit;
}

static bool takes_a_hand(const anatomy *self, const seam *neck) {
  for (int i = 0; i < 3 * self->body->triangle_count; i++) {
    int point = welded_corner(self->body, i / 3, i);
    if (!neck->below[i / 3] && (point == self->hands[0] || point == self->hands[1])) return true;
  }
  return false;
}

// Areas, and a place in pose 0. The skull is what is stiff and above the chin, unlike long hair.
typedef struct head_shape {
  float whole, skull;
  float left_behind; // of the torso, above the neck and near the skull
  vec3s centre;      // of the skull
} head_shape;

static head_shape measure_head(const anatomy *self, const seam *neck, const bool *is_stiff) {
  const welded_mesh *body = self->body;
  float collar = point_set_centre(&neck->ring, anatomy_rest(self)).z;
  head_shape head = {.skull = FLT_MIN};
  for (int i = 0; i < 3 * body->triangle_count; i++) {
    int point = welded_corner(body, i / 3, i);
    if (neck->below[i / 3]) continue;
    float area = welded_area(body, i / 3) / 3;
    head.whole += area;
    if (!is_stiff[point] || anatomy_rest(self)[point].z < collar - chin_depth * self->height)
      continue;
    head.skull += area;
    head.centre = glms_vec3_lerp(head.centre, anatomy_rest(self)[point], area / head.skull);
  }
  for (int i = 0; i < 3 * body->triangle_count; i++) {
    vec3s at = anatomy_rest(self)[welded_corner(body, i / 3, i)];
    bool is_near = hypotf(at.x - head.centre.x, at.y - head.centre.y) < head_radius * self->height;
    if (neck->below[i / 3] && is_near && at.z > collar)
      head.left_behind += welded_area(body, i / 3) / 3;
  }
  return head;
}

// How much a cut takes off for its girth. It is 0 for a scrap such as an ear, for a mere bulge (a
// half sphere has 0.16 of its girth squared), and for what is not over the waist, such as a pack.
static float rate_neck(const anatomy *self, const seam *neck, const bool *is_stiff) {
  if (neck->ring.count == 0 || takes_a_hand(self, neck)) return 0;
  head_shape head = measure_head(self, neck, is_stiff);
  float girth = fmaxf(neck->length, thinnest_neck * self->height);
  vec3s at = glms_vec3_sub(head.centre, anatomy_waist(self, CLASSIC_STAND));
  bool is_in_place =
      at.x > -furthest_back * self->height && fabsf(at.y) < head_radius * self->height;
  bool is_a_head = head.skull > 0.17F * girth * girth && head.skull > 0.4F * head.whole &&
                   head.skull > head.left_behind;
  if (!is_in_place || !is_a_head) return 0;
  return glm_pow2(head.skull) / head.whole / (girth + neck->length);
}

// ---- Trying cuts -------------------------------------------------------------------------------

// The shortest cut between the points that are `above` and every triangle that reaches below the
// shoulders. A robot's chest may have no others.
static seam cut_under(const anatomy *self, const bool *above) {
  const welded_mesh *body = self->body;
  bool *kept = allocate((size_t)body->triangle_count, sizeof *kept);
  for (int i = 0; i < 3 * body->triangle_count; i++) {
    int point = welded_corner(body, i / 3, i);
    bool is_low = self->attached_at[point] <= self->shoulder - chin_depth * self->height;
    kept[i / 3] |= self->waist.below[i / 3] || (is_low && !above[point]);
  }
  seam cut = seam_cut(&self->graph, &(seam_plan){.above = above,
                                                 .kept_below = kept,
                                                 .bridge_cost = 0.02F,
                                                 .attached_at = self->attached_at,
                                                 .size = self->height});
  free(kept);
  return cut;
}

// The point that is most up and forward. It is on the head even if a pack or a horn is the crown.
static int find_brow(const anatomy *self) {
  float middle = anatomy_waist(self, CLASSIC_STAND).y, best = -INFINITY;
  int brow = self->crown;
  for (int i = 0; i < self->body->point_count; i++) {
    vec3s at = anatomy_rest(self)[i];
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
  bool *is_stiff = allocate((size_t)self->body->point_count, sizeof *is_stiff);
  for (int i = 0; i < self->body->point_count; i++) is_stiff[i] = moves_with(self, i, point);
  for (int i = 0; i < COUNT_OF(reaches); i++) {
    for (int k = 0; k < self->body->point_count; k++) {
      near[k] = from_point[k] <= reaches[i] * self->height && self->attached_at[k] > self->shoulder;
    }
    seam cut = cut_under(self, near);
    float rating = rate_neck(self, &cut, is_stiff);
    seam_free(rating > best ? &self->neck : &cut);
    if (rating > best) self->neck = cut;
    best = fmaxf(best, rating);
  }
  free(is_stiff);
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
    box[0] = glms_vec3_minv(box[0],
                            glms_vec3_subs(anatomy_rest(self)[point], face_depth * self->height));
    box[1] = glms_vec3_maxv(box[1],
                            glms_vec3_adds(anatomy_rest(self)[point], face_depth * self->height));
  }
  box[0].z = point_set_centre(&self->neck.ring, anatomy_rest(self)).z - chin_depth * self->height;
  for (int i = 0; i < body->point_count; i++) {
    bool is_hand = i == self->hands[0] || i == self->hands[1];
    strays[self->graph.piece_of[i]] |= is_hand || !glms_aabb_point(box, anatomy_rest(self)[i]);
  }
  for (int i = 0; i < body->point_count; i++) in_head[i] |= !strays[self->graph.piece_of[i]];
  seam_free(&self->neck);
  self->neck = cut_under(self, in_head);
  free(strays);
  free(in_head);
}

bool neck_guess(anatomy *self) {
  float best = try_necks_round(self, find_brow(self), try_necks_round(self, self->crown, 0));
  if (best == 0) return false;
  // A cut far above the shoulders may have taken off an ear, whose root is on the skull.
  int root = self->neck.ring.points[0];
  if (anatomy_rest(self)[root].z > self->shoulder + longest_neck * self->height)
    try_necks_round(self, root, best);
  adopt_face(self);
  return self->neck.ring.count > 0;
}
