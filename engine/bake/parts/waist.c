#include "bake/parts/waist.h"

#include "bake/parts/rims.h"
#include "bake/rig/limbs.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Shares of the body's height.
static const float reach = 0.13F;    // how far from the ring a vertex still follows it
static const float hem_band = 0.07F; // how far above or below the pivot a hem may lie

// ---- The ring ----------------------------------------------------------------------------------

// A piece's origin may be anywhere, even on the floor. So the joint is moved up or down to where
// the torso's own piece and the legs meet.
static vec3s find_seat(const body_cut *cut, vec3s joint) {
  const rig *body = cut->body;
  bool *trunk = allocate((size_t)body->file->node_count, sizeof *trunk);
  for (int i = 0; i < body->file->node_count; i++) {
    int parent = body->file->nodes[i].parent;
    trunk[i] = i == body->spine[0] || (parent == body->spine[0] && !body->file->nodes[i].is_bone);
  }
  float top = -INFINITY, bottom = INFINITY;
  const triangle_list *legs = &cut->parts[CUT_LEGS], *torso = &cut->parts[CUT_TORSO];
  for (int i = 0; i < 3 * legs->count; i++)
    top = fmaxf(top, cut->rest[legs->items[i / 3].vertices[i % 3]].z);
  for (int i = 0; i < 3 * torso->count; i++) {
    int vertex = torso->items[i / 3].vertices[i % 3];
    if (weight_on(cut->mesh, vertex, trunk) > 0.5F) bottom = fminf(bottom, cut->rest[vertex].z);
  }
  free(trunk);
  if (isfinite(top - bottom)) joint.z = glm_clamp(joint.z, fminf(top, bottom), fmaxf(top, bottom));
  return joint;
}

// Of the rims that go round the spine, the nearest to the seat becomes the girdle.
static void offer_girdle(baked_waist *self, const cap *rim, vec3s seat) {
  vec3s centre = point_set_centre(&rim->rim, self->cut->rest);
  if (self->girdle.count > 0 &&
      glms_vec3_distance(centre, seat) >= glms_vec3_distance(self->pivot, seat))
    return;
  free(self->girdle.points);
  self->girdle = (point_set){0};
  for (int i = 0; i < rim->rim.count; i++) point_set_add(&self->girdle, rim->rim.points[i]);
  self->pivot = centre;
}

// Adds a part's rims that go round the spine, and run through the points with a flag.
static void add_loops(baked_waist *self, cut_part part, const bool *through, vec3s seat) {
  caps rims = rims_find(self->cut, &self->cut->parts[part], through, 1);
  for (int i = 0; i < rims.count; i++) {
    const cap *rim = &rims.items[i];
    if (!rim_surrounds(rim, self->cut->rest, seat)) continue;
    for (int k = 0; k < rim->rim.count; k++) self->on_ring[rim->rim.points[k]] = true;
    offer_girdle(self, rim, seat);
  }
  caps_free(&rims);
}

static void find_ring(baked_waist *self, vec3s seat) {
  const body_cut *cut = self->cut;
  int count = cut->mesh->vertex_count;
  self->pivot = seat;
  add_loops(self, CUT_LEGS, cut->on_waist, seat);
  bool *near = allocate((size_t)count, sizeof *near);
  for (int i = 0; i < count; i++) {
    self->on_ring[i] = cut->on_waist[i];
    near[i] =
        cut->on_waist[i] || fabsf(cut->rest[i].z - self->pivot.z) < hem_band * cut->body->height;
  }
  add_loops(self, CUT_LEGS, near, seat);
  add_loops(self, CUT_TORSO, near, seat);
  free(near);
  for (int i = 0; i < count; i++) {
    self->joins[i] = self->on_ring[i] || cut->on_seam[i];
    if (self->on_ring[i]) point_set_add(&self->ring, i);
  }
}

// ---- What follows it ---------------------------------------------------------------------------

// This goes by distance through the air, so that a belt and the shirt under it move as one.
static waist_follower find_anchors(const baked_waist *self, int vertex) {
  const vec3s *rest = self->cut->rest;
  waist_follower found = {.vertex = vertex};
  float squares[WAIST_ANCHORS], sum = 0;
  for (int k = 0; k < WAIST_ANCHORS; k++) squares[k] = INFINITY;
  for (int i = 0; i < self->ring.count; i++) {
    float square = glms_vec3_distance2(rest[vertex], rest[self->ring.points[i]]);
    for (int k = WAIST_ANCHORS - 1; k >= 0 && square < squares[k]; k--) {
      if (k + 1 < WAIST_ANCHORS) {
        squares[k + 1] = squares[k];
        found.anchors[k + 1] = found.anchors[k];
      }
      squares[k] = square;
      found.anchors[k] = i;
    }
  }
  for (int k = 0; k < WAIST_ANCHORS; k++) sum += found.weights[k] = 1 / (squares[k] + 1e-6F);
  for (int k = 0; k < WAIST_ANCHORS; k++) found.weights[k] /= sum;
  found.share = 1 - glm_smoothstep(0, reach * self->cut->body->height, sqrtf(squares[0]));
  return found;
}

// The arms, the head and the shins, however near the ring they are at rest.
static bool is_spared(const rig *body, int node) {
  const int roots[] = {body->head,          body->arms[0].upper, body->arms[1].upper,
                       body->arms[0].end,   body->arms[1].end,   body->legs[0].lower,
                       body->legs[1].lower, body->legs[0].end,   body->legs[1].end};
  for (int i = 0; i < COUNT_OF(roots); i++) {
    if (node_hangs_from(body->file, node, roots[i])) return true;
  }
  return false;
}

// For each node, whether what it carries gives way. The trunk and the thighs do, and so does a belt
// that lies along the ring. A cape that only passes by would be dented.
static bool *find_yielding(const baked_waist *self, const waist_follower *all) {
  const rig *body = self->cut->body;
  const flat_mesh *mesh = self->cut->mesh;
  bool *yields = allocate((size_t)body->file->node_count, sizeof *yields);
  float *nearness = allocate((size_t)body->file->node_count, sizeof *nearness);
  for (int i = 0; i < mesh->vertex_count; i++) {
    const gltf_vertex *source = flat_mesh_source(mesh, i);
    for (int k = 0; k < GLTF_WEIGHTS && source->weights[k] > 0; k++) {
      int node = body->file->binds[source->binds[k]].node;
      nearness[node] += source->weights[k] * (all[i].share - 0.5F);
      yields[node] |= self->on_ring[i];
    }
  }
  for (int i = 0; i < body->spine_count; i++) yields[body->spine[i]] = true;
  for (int node = 0; node < body->file->node_count; node++) {
    bool is_hip = node == body->hips || node == body->legs[0].upper || node == body->legs[1].upper;
    yields[node] = (yields[node] || is_hip || nearness[node] > 0) && !is_spared(body, node);
  }
  free(nearness);
  return yields;
}

static void find_followers(baked_waist *self) {
  const flat_mesh *mesh = self->cut->mesh;
  waist_follower *all = allocate((size_t)mesh->vertex_count, sizeof *all);
  for (int i = 0; i < mesh->vertex_count; i++) all[i] = find_anchors(self, i);
  bool *yields = find_yielding(self, all);
  for (int i = 0; i < mesh->vertex_count; i++) {
    all[i].share *= weight_on(mesh, i, yields);
    if (all[i].share > 0 && !self->cut->body->is_prop[mesh->vertices[i].primitive])
      all[self->follower_count++] = all[i];
  }
  self->followers = all;
  free(yields);
}

baked_waist baked_waist_find(const body_cut *cut) {
  const rig *body = cut->body;
  baked_waist self = {.cut = cut,
                      .joins = allocate((size_t)cut->mesh->vertex_count, sizeof(bool)),
                      .on_ring = allocate((size_t)cut->mesh->vertex_count, sizeof(bool))};
  gltf_pose rest = gltf_pose_create(body->file);
  mat4s spine = node_matrix(body->file, &rest, body->spine[0]);
  gltf_pose_free(&rest);
  find_ring(&self, find_seat(cut, glms_vec3(spine.col[3])));
  self.in_spine = glms_mat4_mulv3(glms_mat4_inv(spine), self.pivot, 1);
  if (!glms_vec3_isvalid(self.in_spine)) self.in_spine = GLMS_VEC3_ZERO; // it is scaled to nothing
  if (self.ring.count > 0) find_followers(&self);
  return self;
}

void baked_waist_free(baked_waist *self) {
  free(self->ring.points);
  free(self->on_ring);
  free(self->joins);
  free(self->girdle.points);
  free(self->followers);
}

// ---- In a pose ---------------------------------------------------------------------------------

vec3s baked_waist_pivot(const baked_waist *self, const mat4s *placed, const vec3s *positions) {
  if (self->girdle.count > 0) return point_set_centre(&self->girdle, positions);
  return glms_mat4_mulv3(placed[self->cut->body->spine[0]], self->in_spine, 1);
}

static vec3s turn_about(vec3s point, vec3s pivot, versors turn) {
  return glms_vec3_add(pivot, glms_quat_rotatev(turn, glms_vec3_sub(point, pivot)));
}

static vec3s ring_goal(const baked_waist *self, int point, vec3s pivot) {
  return glms_vec3_add(pivot, glms_vec3_sub(self->cut->rest[point], self->pivot));
}

// First a turn, which keeps the flesh's volume, and then whatever each of the ring's points lacks.
void baked_waist_close(const baked_waist *self, vec3s pivot, vec3s *positions, vec3s *normals) {
  if (self->ring.count == 0) return;
  const versors none = GLMS_QUAT_IDENTITY_INIT;
  const int *ring = self->ring.points;
  versors turn =
      self->girdle.count > 0 ? point_set_fit(&self->girdle, positions, self->cut->rest) : none;
  vec3s *lacks = allocate((size_t)self->ring.count, sizeof *lacks);
  for (int i = 0; i < self->ring.count; i++) {
    lacks[i] =
        glms_vec3_sub(ring_goal(self, ring[i], pivot), turn_about(positions[ring[i]], pivot, turn));
  }
  for (int i = 0; i < self->follower_count; i++) {
    const waist_follower *f = &self->followers[i];
    versors part_way = glms_quat_nlerp(none, turn, f->share);
    vec3s at = turn_about(positions[f->vertex], pivot, part_way);
    for (int k = 0; k < WAIST_ANCHORS; k++)
      at = glms_vec3_muladds(lacks[f->anchors[k]], f->share * f->weights[k], at);
    positions[f->vertex] = at;
    if (normals) normals[f->vertex] = glms_quat_rotatev(part_way, normals[f->vertex]);
  }
  for (int i = 0; i < self->ring.count; i++) positions[ring[i]] = ring_goal(self, ring[i], pivot);
  free(lacks);
}
