// A clip shape: solid space as convex pieces, each with upright sides and a plane above and below.
#ifndef MD25_MODEL_SHAPE_H
#define MD25_MODEL_SHAPE_H

#include "base/loader.h"

// A piece's outline is a trapezium, which gains a corner where its top and bottom planes cross.
enum { MAX_CORNERS = 5 };

typedef struct point2 {
  double x, y;
} point2;

// z = height + slope.x * x + slope.y * y
typedef struct plane {
  double height;
  point2 slope;
} plane;

static inline double height_at(const plane *p, point2 at) {
  return p->height + p->slope.x * at.x + p->slope.y * at.y;
}

enum { MAX_OUTLINE_EDGES = 512 };

typedef struct edge {
  point2 from, to;
} edge;

// An upright solid that fills its outline wherever `top` is above `bottom`. The edges form closed
// loops, in any order and either way round, and a loop inside another is a hole.
typedef struct prism {
  const edge *edges;
  int edge_count;
  plane bottom, top;
} prism;

// A convex part of a prism, which is what traces test.
typedef struct piece {
  point2 corners[MAX_CORNERS]; // anticlockwise
  int corner_count;
  plane bottom, top;
} piece;

// An upright side of the solid as it was given, for drawing. Heights are at each of its two ends.
typedef struct side {
  point2 ends[2];
  double bottoms[2], tops[2];
} side;

// A transform that keeps Z upright: any 2D one, with a scale and an offset for heights.
typedef struct placement {
  point2 x_axis, y_axis, origin;
  double z_scale, z_origin;
} placement;

typedef struct shape_layer {
  const piece *pieces;
  const side *sides;
  int piece_count, side_count;
  point2 low, high; // of its outline
  bool rotates;     // otherwise it takes neither yaw nor flips
  placement within; // from the layer's space to its shape's
} shape_layer;

typedef struct shape {
  md25_shape info; // first, so that the pointer which hosts hold leads back here
  const shape_layer *layers;
  int layer_count;
} shape;

static inline const shape *shape_of(const md25_shape *info) {
  return (const shape *)info;
}

#endif
