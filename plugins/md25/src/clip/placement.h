// Where a layer stands, once a host's matrix has placed its shape. Shapes stay upright.
#ifndef MD25_CLIP_PLACEMENT_H
#define MD25_CLIP_PLACEMENT_H

#include "model/shape.h"

// The placement `inner`, and then `outer`.
placement mdi_compose_placements(const placement *outer, const placement *inner);

// Gives a layer's placement in the world. Returns false if the matrix flattens it, or is not
// finite.
bool mdi_place_layer(const shape_layer *layer, const float matrix[16], placement *placed);

static inline point2 place_point(const placement *p, point2 at) {
  return (point2){p->origin.x + p->x_axis.x * at.x + p->y_axis.x * at.y,
                  p->origin.y + p->x_axis.y * at.x + p->y_axis.y * at.y};
}

static inline double place_height(const placement *p, double z) {
  return p->z_origin + p->z_scale * z;
}

// The result's corners are anticlockwise and its top is above its bottom, even if `p` mirrors it.
piece mdi_place_piece(const placement *p, const piece *original);

// Whether any of the layer may lie in a rectangle.
bool mdi_layer_overlaps(const shape_layer *layer, const placement *p, point2 low, point2 high);

#endif
