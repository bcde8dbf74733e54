// A model's points as one connected graph: its edges, and bridges to each loose piece, such as a
// boot or a wing. Lengths are those of pose 0. Every array that is passed in or returned has an
// item for each point, and the caller frees those that are returned.
#ifndef ENGINE_SPLIT_SURFACE_H
#define ENGINE_SPLIT_SURFACE_H

#include "split/body/contacts.h"

typedef struct bridge {
  int from, to;
} bridge;

typedef struct surface {
  const welded_mesh *shape; // must outlive the surface
  point_set *neighbours;    // of each point
  int *piece_of;            // for each point: the first that edges alone connect it to
  int *across_crack;        // likewise: an earlier one that always looks like it, or else itself
  contacts touching;
  bridge *bridges;
  int bridge_count;
} surface;

// Pieces are bridged wherever their points stay within `reach` or their surfaces touch, and
// elsewhere only to connect them.
surface surface_build(const welded_mesh *shape, float reach);
void surface_free(surface *self);

// Which points can be reached from `start` through those that are `open`. NULL opens them all.
bool *surface_flood(const surface *self, int start, const bool *open);

// How far each point is from the nearest of a set, along edges.
float *surface_distances(const surface *self, const point_set *from);

// The height that water, let in at a set of points, must rise to before it gets to each point. `up`
// is 1, or -1 for the same upside down.
float *surface_flood_levels(const surface *self, const point_set *from, float up);

// Fills in the values that are not pinned, by diffusion. So a limb with no pin of its own takes
// the value at its root throughout.
void surface_diffuse(const surface *self, const bool *pinned, float *values);

#endif
