#include "bake/body_points.h"

#include "bake/limbs.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_POINTS = 1200 };

static body_region region_of(const rig *body, const gltf_vertex *vertex) {
  const gltf *file = body->file;
  int node = file->binds[vertex->binds[0]].node;
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    const rig_limb *leg = &body->legs[side];
    if (node_hangs_from(file, node, leg->upper) || node_hangs_from(file, node, leg->lower) ||
        node_hangs_from(file, node, leg->end))
      return (body_region)side;
  }
  return node_hangs_from(file, node, body->spine[0]) ? REGION_TORSO : REGION_HIPS;
}

// Counts the vertices of the legs and of all else.
static void count_vertices(const rig *body, int counts[2]) {
  for (int i = 0; i < body->file->primitive_count; i++) {
    const gltf_primitive *primitive = &body->file->primitives[i];
    for (int v = 0; !body->is_prop[i] && v < primitive->vertex_count; v++)
      counts[region_of(body, &primitive->vertices[v]) >= REGION_HIPS]++;
  }
}

// The legs have half of the sample to themselves, so that a detailed face leaves them some feet.
body_points body_points_create(const rig *body) {
  const gltf *file = body->file;
  body_points self = {.body = body,
                      .regions = allocate(MOST_POINTS, sizeof *self.regions),
                      .sample = {.skinned = true},
                      .nodes = allocate((size_t)file->node_count, sizeof *self.nodes),
                      .placed = allocate(MOST_POINTS, sizeof *self.placed)};
  self.sample.vertices = allocate(MOST_POINTS, sizeof *self.sample.vertices);
  int counts[2] = {0}, owed[2] = {0};
  count_vertices(body, counts);
  for (int i = 0; i < file->primitive_count; i++) {
    for (int v = 0; !body->is_prop[i] && v < file->primitives[i].vertex_count; v++) {
      const gltf_vertex *vertex = &file->primitives[i].vertices[v];
      body_region region = region_of(body, vertex);
      int group = region >= REGION_HIPS;
      owed[group] += SDL_min(MOST_POINTS / 2, counts[group]);
      if (owed[group] < counts[group]) continue;
      owed[group] -= counts[group];
      self.regions[self.count] = region;
      self.sample.vertices[self.count++] = *vertex;
    }
  }
  self.sample.vertex_count = self.count;
  return self;
}

void body_points_free(body_points *self) {
  free(self->regions);
  free(self->sample.vertices);
  free(self->nodes);
  free(self->placed);
  *self = (body_points){0};
}

const vec3s *body_points_place(body_points *self, const gltf_pose *pose) {
  gltf_place_nodes(self->body->file, pose, self->nodes);
  gltf_place_vertices(self->body->file, &self->sample, pose, self->nodes, self->placed, NULL);
  return self->placed;
}

float body_points_clearance(body_points *self, const gltf_pose *pose, body_region first, body_region last) {
  const vec3s *placed = body_points_place(self, pose);
  float lowest = INFINITY;
  for (int i = 0; i < self->count; i++) {
    if (self->regions[i] >= first && self->regions[i] <= last) lowest = fminf(lowest, placed[i].z);
  }
  return isfinite(lowest) ? lowest - RIG_FLOOR : 0;
}

float body_points_distance(body_points *self, const gltf_pose *one, const gltf_pose *other) {
  vec3s first[MOST_POINTS];
  memcpy(first, body_points_place(self, one), (size_t)self->count * sizeof *first);
  const vec3s *second = body_points_place(self, other);
  float sum = 0;
  for (int i = 0; i < self->count; i++) sum += glms_vec3_distance2(first[i], second[i]);
  return sqrtf(sum / (float)SDL_max(self->count, 1));
}

void body_move(const rig *body, gltf_pose *pose, vec3s by) {
  for (int node = 0; node < body->file->node_count; node++) {
    if (body->file->nodes[node].parent < 0) node_move(body->file, pose, node, by);
  }
}

void body_turn(const rig *body, gltf_pose *pose, versors turn, vec3s pivot) {
  for (int node = 0; node < body->file->node_count; node++) {
    if (body->file->nodes[node].parent < 0) node_turn_about(body->file, pose, node, turn, pivot);
  }
}

vec3s body_middle(const rig *body, const gltf_pose *pose) {
  return glms_vec3_center(node_position(body->file, pose, body->legs[SIDE_LEFT].upper),
                          node_position(body->file, pose, body->legs[SIDE_RIGHT].upper));
}
