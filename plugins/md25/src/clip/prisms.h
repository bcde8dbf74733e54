// Cuts prisms of any outline into the convex pieces of a shape's layer.
#ifndef MD25_CLIP_PRISMS_H
#define MD25_CLIP_PRISMS_H

#include "model/shape.h"

// Start with {.load = load}.
typedef struct layer_builder {
  loader *load;
  piece *pieces; // scratch
  side *sides;
  int piece_count, side_count;
} layer_builder;

// Returns false if two of the prism's edges cross.
bool mdi_add_prism(layer_builder *to, const prism *added);

// Copies what was built into kept memory, as a layer that rotates, at a scale of 1.
shape_layer mdi_finish_layer(const layer_builder *built);

#endif
