#include "split/body/anatomy.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float belly_length = 0.15F, least_belly = 0.02F;

float anatomy_height_at(const anatomy *self, double percent) {
  return self->sole + (float)percent / 100 * self->height;
}

void anatomy_map(anatomy *self) {
  for (int part = 0; part < BODY_PARTS; part++) {
    self->in_part[part] = allocate((size_t)self->body->point_count, sizeof(bool));
  }
  for (int t = 0; t < self->body->triangle_count; t++) {
    bool *in_part = self->in_part[anatomy_part_of(self, t)];
    for (int k = 0; k < 3; k++) in_part[welded_corner(self->body, t, k)] = true;
  }
  self->from_waist = surface_distances(&self->graph, &self->waist.ring);
  self->from_neck = surface_distances(&self->graph, &self->neck.ring);
  self->belly = belly_length * self->height;
  for (int i = 0; i < self->neck.ring.count; i++) {
    self->belly = fminf(self->belly, self->from_waist[self->neck.ring.points[i]]);
  }
  self->belly = fmaxf(self->belly, least_belly * self->height);
}

void anatomy_unmap(anatomy *self) {
  for (int part = 0; part < BODY_PARTS; part++) free(self->in_part[part]);
  free(self->from_waist);
  free(self->from_neck);
}

void anatomy_free(anatomy *self) {
  surface_free(&self->graph);
  seam_free(&self->waist);
  seam_free(&self->neck);
  anatomy_unmap(self);
  free(self->roles);
  free(self->attached_at);
}

body_part anatomy_part_of(const anatomy *self, int triangle) {
  if (self->waist.below[triangle]) return BODY_LEGS;
  return !self->neck.below || self->neck.below[triangle] ? BODY_TORSO : BODY_HEAD;
}

const vec3s *anatomy_rest(const anatomy *self) {
  return welded_pose(self->body, CLASSIC_STAND);
}

vec3s anatomy_waist(const anatomy *self, int pose) {
  return point_set_centre(&self->waist.ring, welded_pose(self->body, pose));
}

static double percent_of(const anatomy *self, const seam *cut) {
  float above_sole = point_set_centre(&cut->ring, anatomy_rest(self)).z - self->sole;
  return glm_clamp(roundf(100 * above_sole / self->height), 1, NO_NECK - 1);
}

cut_heights anatomy_cuts(const anatomy *self) {
  return (cut_heights){percent_of(self, &self->waist),
                       self->has_neck ? percent_of(self, &self->neck) : NO_NECK};
}
