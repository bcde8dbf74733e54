#include "bake/moves/body_points.h"

#include "bake/rig/limbs.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { EVEN_POINTS = 500, CORNERS = 8 };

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

static void add_point(body_points *self, const gltf_vertex *vertex) {
  self->regions = grow_array(self->regions, self->count, sizeof *self->regions);
  self->sample.vertices = grow_array(self->sample.vertices, self->count, sizeof *vertex);
  self->regions[self->count] = region_of(self->body, vertex);
  self->sample.vertices[self->count++] = *vertex;
}

// Whatever meets the floor, it is near to one of these: the outermost vertices of a bone's, toward
// each corner of a cube.
static void add_corners(body_points *self, const gltf_vertex *const *vertices, int count) {
  size_t slots = CORNERS * (size_t)self->body->file->bind_count;
  int *outermost = allocate(slots + 1, sizeof *outermost); // a vertex's number, plus 1
  for (int i = 0; i < count * CORNERS; i++) {
    const gltf_vertex *vertex = vertices[i / CORNERS];
    vec3s way = {{i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1}};
    int *slot = &outermost[vertex->binds[0] * CORNERS + i % CORNERS];
    if (!*slot ||
        glms_vec3_dot(glms_vec3_sub(vertex->position, vertices[*slot - 1]->position), way) > 0)
      *slot = i / CORNERS + 1;
  }
  for (size_t slot = 0; slot < slots; slot++) {
    if (outermost[slot]) add_point(self, vertices[outermost[slot] - 1]);
  }
  free(outermost);
}

// Samples the legs or the rest. Each has as many points, so that a detailed face leaves some feet.
static void add_half(body_points *self, bool legs) {
  const rig *body = self->body;
  const gltf_vertex **vertices = NULL;
  int count = 0;
  for (int i = 0; i < body->file->primitive_count; i++) {
    const gltf_primitive *primitive = &body->file->primitives[i];
    for (int v = 0; !body->is_prop[i] && v < primitive->vertex_count; v++) {
      if ((region_of(body, &primitive->vertices[v]) < REGION_HIPS) != legs) continue;
      vertices = grow_array(vertices, count, sizeof(const gltf_vertex *));
      vertices[count++] = &primitive->vertices[v];
    }
  }
  int kept = SDL_min(count, EVEN_POINTS);
  for (int i = 0; i < kept; i++) add_point(self, vertices[(int64_t)i * count / kept]);
  if (kept < count) add_corners(self, vertices, count);
  free(vertices);
}

body_points body_points_create(const rig *body) {
  body_points self = {.body = body, .sample = {.skinned = true}};
  add_half(&self, true);
  add_half(&self, false);
  self.sample.vertex_count = self.count;
  self.nodes = allocate((size_t)body->file->node_count, sizeof *self.nodes);
  self.placed = allocate(2 * (size_t)self.count + 1, sizeof *self.placed);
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

float body_points_clearance(body_points *self, const gltf_pose *pose, body_region first,
                            body_region last) {
  const vec3s *placed = body_points_place(self, pose);
  float lowest = INFINITY;
  for (int i = 0; i < self->count; i++) {
    if (self->regions[i] >= first && self->regions[i] <= last) lowest = fminf(lowest, placed[i].z);
  }
  return isfinite(lowest) ? lowest - RIG_FLOOR : 0;
}

float body_points_distance(body_points *self, const gltf_pose *one, const gltf_pose *other) {
  vec3s *first = self->placed + self->count;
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
  return limbs_middle(body->file, pose, body->legs);
}
