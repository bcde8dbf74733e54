// Vectors and rigid transforms, in Quake's axes.
#ifndef MD25_BASE_TRANSFORM_H
#define MD25_BASE_TRANSFORM_H

#include <math.h>
#include <stdbool.h>

typedef struct vec3 {
  float x, y, z;
} vec3;

// Where a space's axes and origin lie in its parent's.
typedef struct transform {
  vec3 forward, left, up, origin;
} transform;

#define IDENTITY ((transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline vec3 add_scaled(vec3 a, vec3 b, float scale) {
  return (vec3){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline vec3 scaled(vec3 v, float scale) {
  return (vec3){v.x * scale, v.y * scale, v.z * scale};
}

static inline vec3 subtract(vec3 a, vec3 b) {
  return (vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline float dot(vec3 a, vec3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3 cross(vec3 a, vec3 b) {
  return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// `v` at unit length, or `fallback` if it has no direction.
vec3 mdi_normalize(vec3 v, vec3 fallback);

// Turns a direction; the origin plays no part.
vec3 mdi_rotate(const transform *by, vec3 v);

static inline vec3 transform_point(const transform *by, vec3 point) {
  return add_scaled(mdi_rotate(by, point), by->origin, 1);
}

// The inverse of mdi_rotate, for orthogonal axes of any length.
vec3 mdi_unrotate(const transform *space, vec3 v);

transform mdi_compose(const transform *parent, const transform *child);

// The inverse of mdi_compose: `placed`, in the terms of a space whose axes are orthogonal.
transform mdi_relative_to(const transform *space, const transform *placed);

transform mdi_with_unit_axes(const transform *t);

static inline bool is_mirrored(const transform *t) {
  return dot(cross(t->forward, t->left), t->up) < 0;
}

// The same angle, from -180 to 180 degrees. Most are already, and skip the slow division.
static inline double within_half_turn(double degrees) {
  return fabs(degrees) <= 180 ? degrees : remainder(degrees, 360);
}

// Degrees. Roll applies first, then pitch, then yaw.
transform mdi_from_angles(double yaw, double pitch, double roll);

// Makes blended axes orthonormal: `forward` keeps its direction, and `up` its side. `left` is not
// read.
transform mdi_orthonormalize(const transform *skewed);

// To and from a column-major 4 x 4 matrix.
void mdi_to_matrix(const transform *from, float matrix[16]);
transform mdi_from_matrix(const float matrix[16]);

#endif
