#include "bake/rig/underside.h"

#include "bake/rig/build.h"
#include "bake/rig/held.h"
#include "bake/rig/limbs.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// Toward the faces, edges and corners of a cube.
enum { DIRECTIONS = 27 };

static vec3s direction_of(int index) {
  int x = index % 3, y = index / 3 % 3, z = index / 9;
  return glms_vec3_normalize((vec3s){{(float)(x - 1), (float)(y - 1), (float)(z - 1)}});
}

// 0 for a node that bears no weight.
static unsigned parts_of(const rig *body, int node) {
  const gltf *file = body->file;
  int chest = body->spine[body->spine_count - 1];
  for (int side = 0; side < 2; side++) {
    const rig_limb *leg = &body->legs[side];
    if (!node_hangs_from(file, node, leg->upper)) continue;
    bool in_foot = node_hangs_from(file, node, limb_last(leg));
    bool in_thigh = !node_hangs_from(file, node, leg->lower == NO_NODE ? leg->end : leg->lower);
    return (in_foot ? foot_part(side) : PART_SHIN) | (in_thigh ? PART_SEAT : 0);
  }
  if (!node_hangs_from(file, node, body->hips)) return 0;
  // A torso may be a rigid piece that rides on the waist.
  if (file->nodes[node].parent == body->spine[0] && !file->nodes[node].is_bone &&
      file->nodes[chest].is_bone)
    return PART_SEAT;
  if (node == chest && body->head == NO_NODE) return PART_TOP | PART_SEAT;
  if (node_hangs_from(file, node, chest))
    return node == chest || node_hangs_from(file, body->head, node) ? PART_TOP : 0;
  return node_hangs_from(file, chest, node) ? PART_SEAT : 0;
}

static void add_contact(underside *self, int node, vec3s at) {
  self->contacts = grow_array(self->contacts, self->count, sizeof *self->contacts);
  self->contacts[self->count++] = (contact){node, parts_of(self->body, node), at};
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
  underside self = {.body = body};
  bool *left_out = find_trappings(file);
  for (int i = 0; i < file->primitive_count; i++) left_out[i] |= body->is_prop[i];
  build shape = build_measure(file, left_out);
  gltf_pose rest = gltf_pose_create(file);
  for (int node = 0; node < file->node_count; node++) {
    if (shape.nodes[node].own.area == 0 || parts_of(body, node) == 0) continue;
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

float underside_clearance(const underside *self, const gltf_pose *pose, unsigned parts) {
  float lowest = INFINITY;
  for (int i = 0; i < self->count;) {
    int node = self->contacts[i].node;
    bool counts = self->contacts[i].parts & parts;
    mat4s placed = counts ? node_matrix(self->body->file, pose, node) : glms_mat4_identity();
    for (; i < self->count && self->contacts[i].node == node; i++) {
      if (counts) lowest = fminf(lowest, glms_mat4_mulv3(placed, self->contacts[i].at, 1).z);
    }
  }
  return isfinite(lowest) ? lowest - RIG_FLOOR : 0;
}
