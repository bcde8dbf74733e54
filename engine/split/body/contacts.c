#include "split/body/contacts.h"

#include "base/memory.h"
#include "mesh/box.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// ---- Two triangles -----------------------------------------------------------------------------

vec3s spot_in(const spot *self, const vec3s *pose) {
  vec3s at = GLMS_VEC3_ZERO_INIT;
  for (int k = 0; k < 3; k++) at = glms_vec3_muladds(pose[self->corners[k]], self->shares[k], at);
  return at;
}

static spot middle_of(const welded_mesh *shape, int triangle) {
  spot middle = {.shares = {1.0F / 3, 1.0F / 3, 1.0F / 3}};
  for (int k = 0; k < 3; k++) middle.corners[k] = welded_corner(shape, triangle, k);
  return middle;
}

// Slides a spot parallel to each side in turn, as far along `way` as its triangle allows. Returns
// the rest of the way.
static vec3s slide(spot *self, const vec3s *pose, vec3s way) {
  for (int from = 0; from < 3; from++) {
    int to = (from + 1) % 3;
    vec3s side = glms_vec3_sub(pose[self->corners[to]], pose[self->corners[from]]);
    float step = glms_vec3_dot(way, side) / (glms_vec3_norm2(side) + 1e-9F);
    step = glm_clamp(step, -self->shares[to], self->shares[from]);
    self->shares[from] -= step;
    self->shares[to] += step;
    way = glms_vec3_muladds(side, -step, way);
  }
  return way;
}

static touch approach(const welded_mesh *shape, const vec3s *pose, int a, int b) {
  enum { MOST_ROUNDS = 30 };
  touch found = {{middle_of(shape, a), middle_of(shape, b)}, INFINITY};
  vec3s way = glms_vec3_sub(spot_in(&found.ends[1], pose), spot_in(&found.ends[0], pose));
  for (int round = 0; round < MOST_ROUNDS; round++) {
    for (int end = 0; end < 2; end++) way = glms_vec3_negate(slide(&found.ends[end], pose, way));
    float before = found.gap;
    found.gap = glms_vec3_norm(way);
    if (found.gap >= 0.99F * before) break;
  }
  return found;
}

// ---- Two pieces --------------------------------------------------------------------------------

// A box round each triangle of a piece, and then one round them all. The caller frees them.
static box *boxes_of(const contacts *self, int piece, const vec3s *pose) {
  const point_set *triangles = &self->triangles[piece];
  box *boxes = allocate((size_t)triangles->count + 1, sizeof *boxes);
  box all = box_empty();
  for (int i = 0; i < triangles->count; i++) {
    spot middle = middle_of(self->shape, triangles->points[i]);
    const int *at = middle.corners;
    boxes[i] = box_of_points((vec3s[]){pose[at[0]], pose[at[1]], pose[at[2]]}, 3);
    box_add(&all, boxes[i].low);
    box_add(&all, boxes[i].high);
  }
  boxes[triangles->count] = all;
  return boxes;
}

static bool are_apart(const box *a, const box *b, float gap) {
  for (int axis = 0; axis < 3; axis++) {
    if (a->low.raw[axis] - b->high.raw[axis] >= gap) return true;
    if (b->low.raw[axis] - a->high.raw[axis] >= gap) return true;
  }
  return false;
}

touch contacts_nearest(const contacts *self, contact pair, const vec3s *pose, const bool *skipped,
                       float small_enough, float widest) {
  const point_set *ours = &self->triangles[pair.pieces[0]];
  const point_set *theirs = &self->triangles[pair.pieces[1]];
  box *our_boxes = boxes_of(self, pair.pieces[0], pose);
  box *their_boxes = boxes_of(self, pair.pieces[1], pose);
  touch best = {.gap = widest};
  for (int a = 0; a < ours->count && best.gap > small_enough; a++) {
    if (skipped && skipped[ours->points[a]]) continue;
    if (are_apart(&our_boxes[a], &their_boxes[theirs->count], best.gap)) continue;
    for (int b = 0; b < theirs->count && best.gap > small_enough; b++) {
      if (skipped && skipped[theirs->points[b]]) continue;
      if (are_apart(&our_boxes[a], &their_boxes[b], best.gap)) continue;
      touch next = approach(self->shape, pose, ours->points[a], theirs->points[b]);
      if (next.gap < best.gap) best = next;
    }
  }
  free(our_boxes);
  free(their_boxes);
  return best;
}

// ---- All of them -------------------------------------------------------------------------------

static bool stay_in_touch(const contacts *self, contact pair, float reach) {
  enum { SAMPLES = 12 };
  for (int i = 0; i < SAMPLES; i++) {
    const vec3s *pose = welded_pose(self->shape, i * CLASSIC_LIVING_POSES / SAMPLES);
    if (contacts_nearest(self, pair, pose, NULL, reach, 1.01F * reach).gap > reach) return false;
  }
  return true;
}

contacts contacts_find(const welded_mesh *shape, const int *piece_of, float reach) {
  contacts self = {.shape = shape,
                   .triangles = allocate((size_t)shape->point_count, sizeof(point_set))};
  for (int t = 0; t < shape->triangle_count; t++) {
    point_set_add(&self.triangles[piece_of[welded_corner(shape, t, 0)]], t);
  }
  for (int a = 0; a < shape->point_count; a++) {
    for (int b = 0; self.triangles[a].count > 0 && b < a; b++) {
      contact pair = {{a, b}};
      if (self.triangles[b].count == 0 || !stay_in_touch(&self, pair, reach)) continue;
      self.items = grow_array(self.items, self.count, sizeof *self.items);
      self.items[self.count++] = pair;
    }
  }
  return self;
}

void contacts_free(contacts *self) {
  for (int i = 0; self->triangles && i < self->shape->point_count; i++) {
    free(self->triangles[i].points);
  }
  free(self->triangles);
  free(self->items);
}
