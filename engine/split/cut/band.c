#include "split/cut/band.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// How far a seam strays from a height that the user gave, as a share of the height.
static const float leeway = 0.05F;

band band_round(const anatomy *self, float height) {
  return (band){height - leeway * self->height, height, height + leeway * self->height};
}

seam band_cut(const anatomy *self, band within, const bool *kept_below) {
  size_t count = (size_t)self->body->point_count;
  bool *below = allocate(count, sizeof *below), *above = allocate(count, sizeof *above);
  float *leaning = allocate(count, sizeof *leaning);
  float depth = fmaxf((within.top - within.bottom) / self->height, leeway);
  for (size_t i = 0; i < count; i++) {
    float at = self->attached_at[i];
    below[i] = at <= within.bottom;
    above[i] = at >= within.top;
    float hanging =
        fmaxf(at - welded_pose(self->body, CLASSIC_STAND)[i].z, 0); // a tail leans towards the legs
    leaning[i] = 4 * (at - hanging / 2 - within.best) / self->height / glm_pow2(depth);
  }
  seam cut = seam_cut(&self->graph, &(seam_plan){.below = below,
                                                 .above = above,
                                                 .kept_below = kept_below,
                                                 .leaning = leaning,
                                                 .attached_at = self->attached_at,
                                                 .rise_cost = 1,
                                                 .bridge_cost = 0.05F,
                                                 .size = self->height});
  free(leaning);
  free(above);
  free(below);
  return cut;
}
