// A box round some points, with its sides along the axes.
#ifndef ENGINE_BOX_H
#define ENGINE_BOX_H

#include <cglm/struct.h>
#include <math.h>

typedef struct box {
  vec3s low, high;
} box;

static inline box box_empty(void) {
  return (box){glms_vec3_broadcast(INFINITY), glms_vec3_broadcast(-INFINITY)};
}

static inline void box_add(box *self, vec3s point) {
  *self = (box){glms_vec3_minv(self->low, point), glms_vec3_maxv(self->high, point)};
}

static inline box box_of_points(const vec3s *points, size_t count) {
  box self = box_empty();
  for (size_t i = 0; i < count; i++) box_add(&self, points[i]);
  return self;
}

// The lengths of its sides, which are 0 if it is empty.
static inline vec3s box_size(box self) {
  return self.low.x > self.high.x ? glms_vec3_zero() : glms_vec3_sub(self.high, self.low);
}

static inline float box_diagonal(box self) {
  return glms_vec3_norm(box_size(self));
}

static inline vec3s box_centre(box self) {
  return glms_vec3_center(self.low, self.high);
}

#endif
