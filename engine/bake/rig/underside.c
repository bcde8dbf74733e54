#include "bake/rig/underside.h"

#include "bake/limbs.h"
#include "bake/rig/build.h"
#include "bake/rig/held.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// Toward the faces, edges and corners of a cube.
enum { DIRECTIONS = 27 };

static vec3s direction_of(int index) {
  int x = index % 3, y = index / 3 % 3, z = index / 9;
  return glms_vec3_normalize((vec3s){{(float)(x - 1), (float)(y - 1), (float)(z - 1)}});
}

static bool bears_weight(const rig *body, int node) {
  const gltf *file = body->file;
  if (!node_hangs_from(file, node, body->hips)) return false;
  return node_hangs_from(file, body->head, node) ||
         node_hangs_from(file, body->spine[body->spine_count - 1], node) ||
         node_hangs_from(file, node, body->legs[SIDE_LEFT].upper) ||
         node_hangs_from(file, node, body->legs[SIDE_RIGHT].upper);
}

static void add_contact(underside *self, int node, vec3s at) {
  self->contacts = grow_array(self->contacts, self->count, sizeof *self->contacts);
  self->contacts[self->count++] = (contact){node, at};
}

// A bare bone is given the flesh of an average build, but none below the floor.
static vec3s outermost(const rig *body, const build *shape, int node, vec3s direction) {
  vec3s point = shape->nodes[node].own.centre;
  if (!shape->has_mesh) {
    float radius = fminf(0.045F * body->height, fmaxf(0, point.z - RIG_FLOOR));
    return glms_vec3_add(point, glms_vec3_scale(direction, radius));
  }
  for (int i = 0; i < shape->speck_count; i++) {
    const speck *next = &shape->specks[i];
    if (next->joint == node && glms_vec3_dot(glms_vec3_sub(next->at, point), direction) > 0)
      point = next->at;
  }
  return point;
}

underside underside_create(const rig *body) {
  const gltf *file = body->file;
  underside self = {.file = file};
  bool *left_out = find_trappings(file);
  for (int i = 0; i < file->primitive_count; i++) left_out[i] |= body->is_prop[i];
  build shape = build_measure(file, left_out);
  gltf_pose rest = gltf_pose_create(file);
  for (int node = 0; node < file->node_count; node++) {
    if (shape.nodes[node].own.area == 0 || !bears_weight(body, node)) continue;
    // Bare hips may be a root on the floor.
    if (!shape.has_mesh && node == body->hips) continue;
    mat4s placed = node_matrix(file, &rest, node);
    if (!isnormal(glms_mat4_det(placed))) continue;
    mat4s inverse = glms_mat4_inv(placed);
    for (int i = 0; i < DIRECTIONS; i++) {
      vec3s point = outermost(body, &shape, node, direction_of(i));
      add_contact(&self, node, glms_mat4_mulv3(inverse, point, 1));
    }
  }
  for (int side = 0; side < 2; side++)
    add_contact(&self, limb_last(&body->legs[side]), body->legs[side].tip);
  gltf_pose_free(&rest);
  build_free(&shape);
  free(left_out);
  return self;
}

void underside_free(underside *self) {
  free(self->contacts);
  *self = (underside){0};
}

float underside_clearance(const underside *self, const gltf_pose *pose, int under) {
  float lowest = INFINITY;
  for (int i = 0; i < self->count;) {
    int node = self->contacts[i].node;
    bool counts = node_hangs_from(self->file, node, under);
    mat4s placed = counts ? node_matrix(self->file, pose, node) : glms_mat4_identity();
    for (; i < self->count && self->contacts[i].node == node; i++) {
      if (counts) lowest = fminf(lowest, glms_mat4_mulv3(placed, self->contacts[i].at, 1).z);
    }
  }
  return lowest - RIG_FLOOR;
}
