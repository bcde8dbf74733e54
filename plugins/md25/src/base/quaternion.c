#include "base/quaternion.h"

#include <math.h>

quaternion mdi_multiply_rotations(quaternion second, quaternion first) {
  vec3 a = {second.x, second.y, second.z}, b = {first.x, first.y, first.z};
  vec3 v = add_scaled(add_scaled(cross(a, b), b, second.w), a, first.w);
  return (quaternion){v.x, v.y, v.z, second.w * first.w - dot(a, b)};
}

quaternion mdi_unit_rotation(quaternion q) {
  float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  if (!(length > 1e-12F) || !isfinite(length)) return NO_ROTATION;
  return (quaternion){q.x / length, q.y / length, q.z / length, q.w / length};
}

// Each row is the wanted quaternion times one of its own components. The row with the largest such
// component loses least to rounding.
quaternion mdi_rotation_of(const transform *axes) {
  const vec3 none = {0, 0, 0};
  vec3 x = mdi_normalize(axes->forward, none), y = mdi_normalize(axes->left, none),
       z = mdi_normalize(axes->up, none);
  quaternion rows[] = {{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
                       {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                       {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                       {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}};
  float sizes[] = {rows[0].w, rows[1].x, rows[2].y, rows[3].z};
  int best = 0;
  for (int i = 1; i < 4; i++) {
    if (sizes[i] > sizes[best]) best = i;
  }
  return mdi_unit_rotation(rows[best]);
}

transform mdi_axes_of(quaternion unit) {
  float x = unit.x, y = unit.y, z = unit.z, w = unit.w;
  return (transform){.forward = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                     .left = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                     .up = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
}

quaternion mdi_turn_about(vec3 axis, double radians) {
  axis = scaled(mdi_normalize(axis, (vec3){0, 0, 1}), (float)sin(radians / 2));
  return (quaternion){axis.x, axis.y, axis.z, (float)cos(radians / 2)};
}
