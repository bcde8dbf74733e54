#include "split/cut/cuts.h"

#include "base/memory.h"
#include "split/cut/band.h"
#include "split/cut/landmarks.h"
#include "split/cut/neck.h"
#include "split/cut/waist.h"

// A folder needs a head even if the player has none. The torso's highest triangle stands in.
static void cut_token_head(anatomy *self) {
  const welded_mesh *body = self->body;
  int top = 0;
  float highest = -INFINITY;
  seam_free(&self->neck);
  self->neck = (seam){.below = allocate((size_t)body->triangle_count, sizeof(bool))};
  for (int t = 0; t < body->triangle_count; t++) {
    float sum = 0;
    for (int k = 0; k < 3; k++) sum += self->attached_at[welded_corner(body, t, k)];
    self->neck.below[t] = true;
    if (self->waist.below[t] || sum <= highest) continue;
    highest = sum;
    top = t;
  }
  self->neck.below[top] = false;
  for (int k = 0; k < 3; k++) point_set_add(&self->neck.ring, welded_corner(body, top, k));
}

static int triangles_in(const anatomy *self, body_part part) {
  int count = 0;
  for (int t = 0; t < self->body->triangle_count; t++) count += anatomy_part_of(self, t) == part;
  return count;
}

static void cut_neck(anatomy *self, double percent) {
  if (percent == 0) {
    self->has_neck = neck_guess(self);
  } else if (percent < NO_NECK) {
    self->neck =
        band_cut(self, band_round(self, anatomy_height_at(self, percent)), self->waist.below);
    self->has_neck = self->neck.ring.count > 0;
  }
  self->has_neck = self->has_neck && triangles_in(self, BODY_TORSO) > 0;
  if (self->has_neck) return;
  seam_free(&self->neck);
  float face = glm_lerp(self->shoulder, self->sole + self->height, 0.5F);
  self->neck = band_cut(self, band_round(self, face), self->waist.below);
  if (self->neck.ring.count == 0 || triangles_in(self, BODY_TORSO) == 0) cut_token_head(self);
}

const char *cuts_find(anatomy *self, const welded_mesh *body, const welded_mesh *weapon,
                      const cut_heights *wanted) {
  *self = (anatomy){.body = body};
  if (!landmarks_find(self, weapon)) return "it is flat in pose 0";
  if (wanted->waist > 0) {
    self->waist = band_cut(self, band_round(self, anatomy_height_at(self, wanted->waist)), NULL);
  } else {
    const char *fault = waist_guess(self);
    if (fault) return fault;
  }
  if (self->waist.ring.count > 0) cut_neck(self, wanted->neck);
  if (self->waist.ring.count == 0 || triangles_in(self, BODY_TORSO) == 0)
    return "no edges go round its middle";
  anatomy_map(self);
  return NULL;
}
