// Cuts a polygon, convex or not, into triangles that cover it and nothing else.
#ifndef MD25_FORMATS_MESH_TRIANGULATE_H
#define MD25_FORMATS_MESH_TRIANGULATE_H

#include "base/loader.h"
#include "base/transform.h"

// Working space for all the polygons of one file, in scratch memory.
typedef struct triangulator {
  struct ring_corner *ring;
  int *triangles;     // the last polygon's: three numbers of its corners for each
  int64_t tests_left; // of a corner against a triangle
} triangulator;

// For polygons of up to `most_corners` each.
triangulator mdi_begin_triangulating(loader *load, int most_corners);

// Makes `count` - 2 triangles that wind as the polygon does. It needs 3 corners or more. It may
// touch itself, as where a slit leads to a hole; one that crosses itself is covered only roughly.
// A concave polygon takes time as the square of its corners, so that time is limited: this returns
// false once it is spent.
bool mdi_triangulate(triangulator *work, const vec3 *corners, int count);

#endif
