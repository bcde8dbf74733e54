// Rotations as quaternions, for bones.
#ifndef MD25_BASE_QUATERNION_H
#define MD25_BASE_QUATERNION_H

#include "base/transform.h"

typedef struct quaternion {
  float x, y, z, w;
} quaternion;

#define NO_ROTATION ((quaternion){0, 0, 0, 1})

static inline quaternion inverse_rotation(quaternion q) {
  return (quaternion){-q.x, -q.y, -q.z, q.w};
}

// The product: the rotation `first`, and then `second`.
quaternion mdi_multiply_rotations(quaternion second, quaternion first);

// Normalizes. A quaternion of no length, or one that is not finite, gives NO_ROTATION.
quaternion mdi_unit_rotation(quaternion q);

// The rotation of a transform, whose axes may have any length and need not be quite orthogonal.
// Axes of no length give NO_ROTATION.
quaternion mdi_rotation_of(const transform *axes);

// The rotation as a transform, with its origin at zero.
transform mdi_axes_of(quaternion unit);

// `axis` may have any length, and stands for +Z if it has none.
quaternion mdi_turn_about(vec3 axis, double radians);

#endif
