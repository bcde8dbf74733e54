// A triangle's area, and the edges that triangles share.
#ifndef ENGINE_TRIANGLE_H
#define ENGINE_TRIANGLE_H

#include <cglm/struct.h>

// It is twice as long as the triangle's area, and points to where the corners run anticlockwise.
static inline vec3s triangle_normal(vec3s a, vec3s b, vec3s c) {
  return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

typedef struct triangle_side {
  int low, high; // its two points, by number
  int triangle;
} triangle_side;

static inline triangle_side triangle_side_between(int a, int b, int triangle) {
  return a < b ? (triangle_side){a, b, triangle} : (triangle_side){b, a, triangle};
}

// Afterwards, the sides along one edge lie together.
void triangle_sides_sort(triangle_side *sides, int count);

static inline bool triangle_sides_meet(const triangle_side *a, const triangle_side *b) {
  return a->low == b->low && a->high == b->high;
}

#endif
