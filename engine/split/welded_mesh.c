#include "split/model.h"

#include "base/memory.h"
#include "split/classic.h"

#include <stdlib.h>
#include <string.h>

enum { POSITION_BYTES = 3, VERTEX_BYTES = 6 };

static const uint8_t *stored_vertex(const model *self, int pose, int vertex) {
  return self->mesh->poses[pose].bytes + VERTEX_BYTES * vertex;
}

static bool always_alike(const model *self, int a, int b, size_t bytes) {
  for (int pose = 0; pose < self->pose_count; pose++) {
    if (memcmp(stored_vertex(self, pose, a), stored_vertex(self, pose, b), bytes) != 0) {
      return false;
    }
  }
  return true;
}

static int first_alike(const model *self, int from, int vertex, size_t bytes) {
  while (!always_alike(self, from, vertex, bytes)) from++;
  return from;
}

static void weld(model *self) {
  for (int vertex = 0; vertex < self->mesh->vertex_count; vertex++) {
    int first = first_alike(self, 0, vertex, POSITION_BYTES);
    self->point_of[vertex] = first == vertex ? self->point_count++ : self->point_of[first];
    self->twin_of[vertex] = first_alike(self, first, vertex, VERTEX_BYTES);
  }
}

static void decode_pose(model *self, int pose) {
  const md25_stored_pose *stored = &self->mesh->poses[pose];
  for (int vertex = 0; vertex < self->mesh->vertex_count; vertex++) {
    const uint8_t *bytes = stored_vertex(self, pose, vertex);
    vec3s *point = &self->points[pose * self->point_count + self->point_of[vertex]];
    for (int axis = 0; axis < 3; axis++) {
      point->raw[axis] = (float)bytes[axis] * stored->scale[axis] + stored->translate[axis];
    }
  }
}

model model_read(const md25_mesh *mesh) {
  model self = {.mesh = mesh,
                .pose_count = mesh->pose_count < CLASSIC_POSES ? mesh->pose_count : CLASSIC_POSES,
                .triangle_count = mesh->index_count / 3,
                .point_of = allocate((size_t)mesh->vertex_count, sizeof(int)),
                .twin_of = allocate((size_t)mesh->vertex_count, sizeof(int))};
  weld(&self);
  self.points = allocate((size_t)self.pose_count * (size_t)self.point_count, sizeof *self.points);
  for (int pose = 0; pose < self.pose_count; pose++) decode_pose(&self, pose);
  return self;
}

void model_free(model *self) {
  free(self->point_of);
  free(self->twin_of);
  free(self->points);
}

const vec3s *model_pose(const model *self, int pose) {
  return self->points + pose * self->point_count;
}

vec3s model_normal(const model *self, int pose, int vertex) {
  const uint8_t *bytes = stored_vertex(self, pose, vertex) + POSITION_BYTES;
  vec3s normal;
  for (int axis = 0; axis < 3; axis++) normal.raw[axis] = (float)(bytes[axis] - 128) / 127;
  return normal;
}

int model_corner(const model *self, int triangle, int corner) {
  return self->point_of[self->mesh->indices[3 * triangle + corner % 3]];
}
