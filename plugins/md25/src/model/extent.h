// Extents: where some points may be. A character keeps them for each scene, so that an actor can be
// bounded without being posed. load/parts/extents.c measures them, and pose/actor_bounds.c adds
// them up.
#ifndef MD25_MODEL_EXTENT_H
#define MD25_MODEL_EXTENT_H

#include "base/transform.h"

#include <math.h>
#include <md25/md25.h>

#define EMPTY_BOX ((md25_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})
#define EMPTY_EXTENT ((extent){EMPTY_BOX, -INFINITY})

// The points are in the box, and also within the radius of the origin, which no turn changes.
typedef struct extent {
  md25_box box;
  float radius;
} extent;

// The columns of a part's row in `mounts`: where its origin is, and then each of its axes.
enum { MOUNT_ORIGIN, MOUNT_AXES, MOUNT_WIDTH = MOUNT_AXES + 3 };

// A row of extents for each scene of a track, or else one row that serves for them all.
typedef struct extent_table {
  const extent *items;
  int rows, width;
} extent_table;

// Unlike fmaxf and fminf, these compile to one instruction.
static inline float larger(float a, float b) {
  return a > b ? a : b;
}

static inline float smaller(float a, float b) {
  return a < b ? a : b;
}

static inline bool is_empty(const extent *e) {
  return e->radius < 0;
}

// How far from the origin a box reaches along an axis.
static inline float reach_along(const md25_box *box, int axis) {
  return larger(-box->low[axis], box->high[axis]);
}

static inline extent extent_of_box(md25_box box) {
  if (box.low[0] > box.high[0]) return EMPTY_EXTENT;
  vec3 corner = {reach_along(&box, 0), reach_along(&box, 1), reach_along(&box, 2)};
  return (extent){box, sqrtf(dot(corner, corner))};
}

static inline extent extent_of_point(vec3 p) {
  return extent_of_box((md25_box){{p.x, p.y, p.z}, {p.x, p.y, p.z}});
}

static inline void add_extent(extent *to, extent added) {
  for (int axis = 0; axis < 3; axis++) {
    to->box.low[axis] = smaller(to->box.low[axis], added.box.low[axis]);
    to->box.high[axis] = larger(to->box.high[axis], added.box.high[axis]);
  }
  to->radius = larger(to->radius, added.radius);
}

#endif
