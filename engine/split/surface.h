// A model's points as one connected graph: its edges, and a bridge to each loose piece, such as a
// boot or a wing. Lengths are those of pose 0. Every array that is passed in or returned has an
// item for each point, and the caller frees those that are returned.
#ifndef ENGINE_SPLIT_SURFACE_H
#define ENGINE_SPLIT_SURFACE_H

#include "split/group.h"
#include "split/model.h"

typedef struct bridge {
  int from, to;
} bridge;

typedef struct surface {
  const model *shape; // must outlive the surface
  group *neighbours;  // of each point
  bridge *bridges;
  int bridge_count;
  bool connected; // false if it has too many pieces to bridge, which is over 512
} surface;

surface surface_build(const model *shape);
void surface_free(surface *self);

// Which points can be reached from `start` through those that are `open`. NULL opens them all.
bool *surface_flood(const surface *self, int start, const bool *open);

// How far each point is from the nearest of a group, along edges.
float *surface_distances(const surface *self, const group *from);

// Fills in the values that are not pinned, as heat spreads. So a limb with no pin of its own takes
// the value at its root throughout.
void surface_spread(const surface *self, const bool *pinned, float *values);

#endif
