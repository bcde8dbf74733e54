#include "measure/motion.h"

#include "base/memory.h"
#include "mesh/box.h"

#include <math.h>
#include <stdlib.h>

// A model with more vertices than these allow is thinned.
enum { MOST_IN_A_POSE = 512, MOST_IN_ALL = 1 << 22 };

// Shares of the model's size. MD2 rounds each position to 1/255 of its box.
static const float STILL = 0.0001F, ROUNDING = 0.004F;

static const float REPEAT = 0.25F; // of the usual step: a seam shorter than this is a halt
static const float JUMP = 1.5F;    // of the longest step: a seam longer than this is a jump

static void sample_poses(motion *self, const md25_api *api, const md25_mesh *mesh) {
  md25_vertex *vertices = allocate((size_t)mesh->vertex_count + 1, sizeof *vertices);
  vec3s *next = self->points;
  for (int pose = 0; pose < self->pose_count; pose++) {
    md25_part part = {.size = sizeof part, .mesh = mesh, .weight_count = 1, .weights = {{pose, 1}}};
    api->part_vertices(&part, vertices, mesh->vertex_count);
    for (int64_t i = 0; i < self->point_count; i++)
      glm_vec3_copy(vertices[i * mesh->vertex_count / self->point_count].position, next++->raw);
  }
  free(vertices);
}

motion motion_of_mesh(const md25_api *api, const md25_mesh *mesh) {
  motion self = {.point_count = mesh->vertex_count, .pose_count = mesh->pose_count};
  while (self.point_count > MOST_IN_A_POSE || self.point_count > 1 + MOST_IN_ALL / self.pose_count)
    self.point_count /= 2;
  self.points =
      allocate((size_t)self.pose_count * (size_t)self.point_count + 1, sizeof *self.points);
  self.steps = allocate((size_t)self.pose_count, sizeof *self.steps);
  sample_poses(&self, api, mesh);
  self.size = box_diagonal(box_of_points(self.points, (size_t)self.point_count));
  for (int pose = 0; pose + 1 < self.pose_count; pose++) {
    self.steps[pose] = motion_between(&self, pose, pose + 1);
    self.longest_step = fmaxf(self.longest_step, self.steps[pose]);
  }
  return self;
}

void motion_free(motion *self) {
  free(self->points);
  free(self->steps);
  *self = (motion){0};
}

float motion_between(const motion *self, int from, int to) {
  const vec3s *one = self->points + from * self->point_count;
  const vec3s *other = self->points + to * self->point_count;
  float sum = 0;
  for (int i = 0; i < self->point_count; i++) sum += glms_vec3_distance(one[i], other[i]);
  return sum > 0 ? sum / (float)self->point_count : 0;
}

static int compare_floats(const void *one, const void *other) {
  float a = *(const float *)one, b = *(const float *)other;
  return (a > b) - (a < b);
}

loop_seam motion_seam(const motion *self, int first, int count) {
  if (first < 0 || count < 2 || count > self->pose_count - first) return (loop_seam){0};
  float *steps = allocate((size_t)count - 1, sizeof *steps);
  for (int i = 0; i < count - 1; i++) steps[i] = self->steps[first + i];
  qsort(steps, (size_t)count - 1, sizeof *steps, compare_floats);
  float longest = steps[count - 2];
  loop_seam seam = {SEAM_SMOOTH, motion_between(self, first + count - 1, first),
                    steps[(count - 1) / 2]};
  free(steps);
  if (fmaxf(longest, seam.jump) <= STILL * self->size) {
    seam.kind = SEAM_STILL;
  } else if (seam.jump < fminf(REPEAT * seam.usual_step, ROUNDING * self->size)) {
    seam.kind = SEAM_REPEATS;
  } else if (seam.jump > JUMP * longest) {
    seam.kind = SEAM_JUMPS;
  }
  return seam;
}
