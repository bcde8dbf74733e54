#include "mesh/point_set.h"

#include "base/memory.h"

void point_set_add(point_set *self, int point) {
  self->points = grow_array(self->points, self->count, sizeof *self->points);
  self->points[self->count++] = point;
}

bool point_set_has(const point_set *self, int point) {
  for (int i = 0; i < self->count; i++) {
    if (self->points[i] == point) return true;
  }
  return false;
}

vec3s point_set_centre(const point_set *self, const vec3s *pose) {
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < self->count; i++) sum = glms_vec3_add(sum, pose[self->points[i]]);
  return glms_vec3_divs(sum, (float)self->count);
}

// Each point is pulled towards its goal as if by a spring, and the set yields to the torque
// until there is none. Unlike a fit by matrices, this works for flat and mirrored sets too.
versors point_set_fit(const point_set *self, const vec3s *from, const vec3s *to) {
  enum { MOST_STEPS = 100 };
  vec3s from_centre = point_set_centre(self, from), to_centre = point_set_centre(self, to);
  versors turn = GLMS_QUAT_IDENTITY_INIT;
  for (int step = 0; step < MOST_STEPS; step++) {
    vec3s torque = GLMS_VEC3_ZERO_INIT;
    float inertia = 0;
    for (int i = 0; i < self->count; i++) {
      vec3s lever = glms_quat_rotatev(turn, glms_vec3_sub(from[self->points[i]], from_centre));
      vec3s goal = glms_vec3_sub(to[self->points[i]], to_centre);
      torque = glms_vec3_add(torque, glms_vec3_cross(lever, goal));
      inertia += glms_vec3_norm(lever) * glms_vec3_norm(goal);
    }
    if (glms_vec3_norm(torque) <= 1e-4F * inertia) break;
    turn = glms_quat_mul(glms_quatv(glms_vec3_norm(torque) / inertia, torque), turn);
  }
  return turn;
}
