// Cutting a surface in two along its edges and between its loose pieces, where that costs least.
#ifndef ENGINE_SPLIT_SEAM_H
#define ENGINE_SPLIT_SEAM_H

#include "split/body/surface.h"

// An edge costs its length + rise_cost x its rise, in pose 0, and a bridge costs `bridge_cost`. A
// triangle that goes against the leaning of its points costs that leaning x its area. The unit of
// length is `size`.
typedef struct seam_plan {
  const bool *below, *above; // for each point: a triangle of such points stays on that side;
                             // either may be NULL
  const bool *kept_below;    // for each triangle; may be NULL
  const float *leaning;      // for each point: positive to be above; may be NULL
  const float *attached_at;  // for each point, as in `anatomy`
  float rise_cost, bridge_cost, size;
} seam_plan;

// The ring is where the sides meet, in no order: any number of loops, open chains and rims of loose
// pieces. It is empty only if one side is.
typedef struct seam {
  bool *below; // for each triangle
  point_set ring;
  float length;  // of the edges that are cut
  bool is_joint; // those are next to none: it runs between loose pieces
} seam;

seam seam_cut(const surface *graph, const seam_plan *plan);
void seam_free(seam *self);

#endif
