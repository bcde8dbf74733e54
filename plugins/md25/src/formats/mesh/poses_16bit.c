#include "formats/mesh/poses_16bit.h"

#include <math.h>

// The least power of two of which 65,535 span a length. Such a step keeps an MD3's 16-bit positions
// exact, and lets the high byte serve by itself as a coarse position.
static double step_for(double length) {
  const double shortest = 1e-9; // so that a flat model has a scale too
  int exponent;
  double fraction = frexp(fmax(length, shortest) / UINT16_MAX, &exponent);
  return ldexp(1, fraction == 0.5 ? exponent - 1 : exponent);
}

static void store_axis(const float *positions, int count, int axis, uint8_t *bytes, uint8_t *fine,
                       md25_stored_pose *pose) {
  float low = count > 0 ? positions[axis] : 0, high = low;
  for (int i = 0; i < count; i++) {
    float value = positions[3 * i + axis];
    if (value < low) low = value;
    if (value > high) high = value;
  }
  double step = step_for((double)high - low), half_steps_a_unit = 2 / step;
  pose->scale[axis] = (float)(256 * step);
  pose->translate[axis] = low;
  for (int i = 0; i < count; i++) {
    int half_steps = (int)(((double)positions[3 * i + axis] - low) * half_steps_a_unit);
    int nearest = (half_steps + 1) >> 1;
    bytes[i * VERTEX_BYTES + axis] = (uint8_t)(nearest >> 8);
    fine[i * VERTEX_BYTES + axis] = (uint8_t)nearest;
  }
}

void mdi_store_fine_pose(const float *positions, int count, uint8_t *bytes,
                         md25_stored_pose *pose) {
  uint8_t *fine = bytes + (size_t)count * VERTEX_BYTES;
  for (int axis = 0; axis < 3; axis++) store_axis(positions, count, axis, bytes, fine, pose);
  pose->bytes = bytes;
  pose->fine = fine;
}
