// Cutting a surface in two along its edges, where that costs least.
#ifndef ENGINE_SPLIT_SEAM_H
#define ENGINE_SPLIT_SEAM_H

#include "split/surface.h"

// An edge costs (length + rise_cost x rise) x (1 + height_cost x its height above `base`), in pose
// 0. With the costs left at 0, the seam is the shortest.
typedef struct seam_plan {
  const bool *below, *above; // for each point: a triangle of such points stays on that side
  const bool *kept_below;    // for each triangle; may be NULL
  float rise_cost, height_cost, base;
  float size; // of the model; costs are rounded to a small part of it
} seam_plan;

typedef struct seam {
  bool *below;    // for each triangle
  point_set ring; // the points where the sides meet
  bool is_loop;   // they are one closed loop, in order
} seam;

seam seam_cut(const surface *graph, const seam_plan *plan);
void seam_free(seam *self);

bool seam_has_edge(const seam *self, int a, int b);

#endif
