// Where a ray, or a moving ball, first meets a triangle from either side.
#ifndef MD25_CLIP_TRIANGLE_H
#define MD25_CLIP_TRIANGLE_H

#include <stdbool.h>

typedef struct ray {
  double from[3], travel[3];
  double radius; // of the ball; 0 for a plain ray

  // The nearest hit so far.
  double fraction;  // of the travel
  double normal[3]; // zero if the ball touched it from the start
} ray;

// The corners are relative to the ray's start. Returns whether the triangle is nearer than the
// nearest hit so far, and if so makes it that.
bool mdi_hits_triangle(ray *r, double corners[3][3]);

#endif
