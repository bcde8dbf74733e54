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

// `second` after `first`.
quaternion mdi_chain_rotations(quaternion second, quaternion first);

// One of no length, or one that is not finite, gives no rotation.
quaternion mdi_unit_rotation(quaternion q);

// The axes may have any length, and need not be quite square. Axes of no length give no rotation.
quaternion mdi_rotation_of(const transform *axes);

// With no translation.
transform mdi_axes_of(quaternion unit);

#endif
