#include "base/transform.h"

#include <math.h>

vec3 mdi_normalize(vec3 v, vec3 fallback) {
  float length = sqrtf(dot(v, v));
  return length > 1e-12F && isfinite(length) ? scaled(v, 1 / length) : fallback;
}

// mdi_rotate, for compiling into a caller that would otherwise make four calls.
static inline vec3 rotated(const transform *by, vec3 v) {
  return add_scaled(add_scaled(scaled(by->forward, v.x), by->left, v.y), by->up, v.z);
}

vec3 mdi_rotate(const transform *by, vec3 v) {
  return rotated(by, v);
}

vec3 mdi_unrotate(const transform *space, vec3 v) {
  const vec3 axes[] = {space->forward, space->left, space->up};
  float along[3];
  for (int i = 0; i < 3; i++) along[i] = dot(axes[i], v) / fmaxf(dot(axes[i], axes[i]), 1e-24F);
  return (vec3){along[0], along[1], along[2]};
}

transform mdi_compose(const transform *parent, const transform *child) {
  return (transform){rotated(parent, child->forward), rotated(parent, child->left),
                     rotated(parent, child->up),
                     add_scaled(parent->origin, rotated(parent, child->origin), 1)};
}

transform mdi_relative_to(const transform *space, const transform *placed) {
  return (transform){mdi_unrotate(space, placed->forward), mdi_unrotate(space, placed->left),
                     mdi_unrotate(space, placed->up),
                     mdi_unrotate(space, subtract(placed->origin, space->origin))};
}

transform mdi_with_unit_axes(const transform *t) {
  return (transform){mdi_normalize(t->forward, (vec3){1, 0, 0}),
                     mdi_normalize(t->left, (vec3){0, 1, 0}), mdi_normalize(t->up, (vec3){0, 0, 1}),
                     t->origin};
}

typedef struct angle {
  float sine, cosine;
} angle;

static angle from_degrees(double degrees) {
  if (degrees == 0) return (angle){0, 1};
  double radians =
      (fabs(degrees) < 360 ? degrees : fmod(degrees, 360)) * (3.14159265358979323846 / 180);
  return (angle){(float)sin(radians), (float)cos(radians)};
}

transform mdi_from_angles(double yaw, double pitch, double roll) {
  angle y = from_degrees(yaw), p = from_degrees(pitch), r = from_degrees(roll);
  vec3 left = {-y.sine, y.cosine, 0};
  vec3 up = {p.sine * y.cosine, p.sine * y.sine, p.cosine};
  return (transform){.forward = {p.cosine * y.cosine, p.cosine * y.sine, -p.sine},
                     .left = add_scaled(scaled(left, r.cosine), up, r.sine),
                     .up = add_scaled(scaled(up, r.cosine), left, -r.sine)};
}

transform mdi_orthonormalize(const transform *skewed) {
  vec3 forward = mdi_normalize(skewed->forward, (vec3){1, 0, 0});
  vec3 level_left = mdi_normalize((vec3){-forward.y, forward.x, 0}, (vec3){0, 1, 0});
  vec3 left = mdi_normalize(cross(skewed->up, forward), level_left);
  return (transform){forward, left, cross(forward, left), skewed->origin};
}

static void put_column(float *column, vec3 v, float w) {
  column[0] = v.x;
  column[1] = v.y;
  column[2] = v.z;
  column[3] = w;
}

void mdi_to_matrix(const transform *from, float matrix[16]) {
  put_column(matrix, from->forward, 0);
  put_column(matrix + 4, from->left, 0);
  put_column(matrix + 8, from->up, 0);
  put_column(matrix + 12, from->origin, 1);
}

transform mdi_from_matrix(const float matrix[16]) {
  const float *m = matrix;
  return (transform){
      {m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}
