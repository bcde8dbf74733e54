// Vectors of three floats.
#ifndef QUAKE3_VECTOR_H
#define QUAKE3_VECTOR_H

#include <math.h>

#define RADIANS_PER_DEGREE 0.017453292F

static inline float dot(const float a[3], const float b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void subtract(const float a[3], const float b[3], float difference[3]) {
  for (int i = 0; i < 3; i++) difference[i] = a[i] - b[i];
}

static inline float distance_between(const float a[3], const float b[3]) {
  float line[3];
  subtract(a, b, line);
  return sqrtf(dot(line, line));
}

// Returns the length that it had. A zero vector stays as it is.
static inline float normalize(float vector[3]) {
  float length = sqrtf(dot(vector, vector));
  for (int i = 0; length > 0 && i < 3; i++) vector[i] /= length;
  return length;
}

#endif
