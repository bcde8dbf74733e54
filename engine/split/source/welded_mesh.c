#include "split/source/welded_mesh.h"

#include "base/memory.h"
#include "mesh/stored_vertex.h"
#include "mesh/triangle.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

static int first_alike(const welded_mesh *self, int from, int vertex, size_t bytes) {
  while (!stored_vertices_alike(self->mesh->poses, self->pose_count, from, vertex, bytes)) from++;
  return from;
}

static void weld(welded_mesh *self) {
  for (int vertex = 0; vertex < self->mesh->vertex_count; vertex++) {
    int first = first_alike(self, 0, vertex, STORED_POSITION_SIZE);
    self->point_of[vertex] = first == vertex ? self->point_count++ : self->point_of[first];
    self->twin_of[vertex] = first_alike(self, first, vertex, STORED_VERTEX_SIZE);
  }
}

welded_mesh welded_read(const md25_mesh *mesh) {
  welded_mesh self = {.mesh = mesh,
                      .pose_count =
                          mesh->pose_count < CLASSIC_POSES ? mesh->pose_count : CLASSIC_POSES,
                      .triangle_count = mesh->index_count / 3,
                      .point_of = allocate((size_t)mesh->vertex_count, sizeof(int)),
                      .twin_of = allocate((size_t)mesh->vertex_count, sizeof(int))};
  weld(&self);
  self.points = allocate((size_t)self.pose_count * (size_t)self.point_count, sizeof *self.points);
  for (int pose = 0; pose < self.pose_count; pose++) {
    vec3s *points = self.points + pose * self.point_count;
    for (int i = 0; i < mesh->vertex_count; i++)
      points[self.point_of[i]] = stored_vertex_position(&mesh->poses[pose], i);
  }
  return self;
}

void welded_free(welded_mesh *self) {
  free(self->point_of);
  free(self->twin_of);
  free(self->points);
}

const vec3s *welded_pose(const welded_mesh *self, int pose) {
  return self->points + pose * self->point_count;
}

int welded_corner(const welded_mesh *self, int triangle, int corner) {
  return self->point_of[self->mesh->indices[3 * triangle + corner % 3]];
}

float welded_span(const welded_mesh *self, int a, int b, float enough) {
  enum { STEP = 47 }; // visits every pose, and unlike ones first, so that most calls end early
  float span2 = 0;
  for (int i = 0; i < CLASSIC_LIVING_POSES; i++) {
    const vec3s *points = welded_pose(self, i * STEP % CLASSIC_LIVING_POSES);
    span2 = glm_max(span2, glms_vec3_distance2(points[a], points[b]));
    if (span2 >= enough * enough) return fmaxf(sqrtf(span2), enough);
  }
  return sqrtf(span2);
}

float welded_area_in(const welded_mesh *self, int pose, int triangle) {
  vec3s at[3];
  for (int k = 0; k < 3; k++) at[k] = welded_pose(self, pose)[welded_corner(self, triangle, k)];
  return glms_vec3_norm(triangle_normal(at[0], at[1], at[2])) / 2;
}

float welded_area(const welded_mesh *self, int triangle) {
  return welded_area_in(self, CLASSIC_STAND, triangle);
}
