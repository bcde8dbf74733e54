#include "split/cut/waist.h"

#include "mesh/box.h"
#include "split/cut/band.h"
#include "split/cut/waist_cost.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float level_depth = 0.12F, furthest_lean = 0.35F;
static const float longest_waist = 0.85F, deepest_waist = 0.5F;
static const float band_reach = 0.1F, groin_depth = 0.05F;

static const char no_edges[] = "no edges go round its middle";

// ---- The usual waist
// -----------------------------------------------------------------------------

// A low waist leaves the torso room to bend. A robe has its crotch at the hem, and its hips higher.
static band usual_band(const anatomy *self) {
  float hips = fmaxf(self->crotch, glm_lerp(self->sole, self->shoulder, 0.5F));
  return (band){hips, glm_lerp(hips, self->shoulder, 0.4F), glm_lerp(hips, self->shoulder, 0.85F)};
}

// The sides of the box round a seam in pose 0, as shares of the height.
static vec3s size_of(const anatomy *self, const seam *cut) {
  box bounds = box_empty();
  for (int i = 0; i < cut->ring.count; i++)
    box_add(&bounds, anatomy_rest(self)[cut->ring.points[i]]);
  return glms_vec3_divs(box_size(bounds), self->height);
}

static bool is_above(const anatomy *self, const seam *cut, float height) {
  return cut->ring.count > 0 && point_set_centre(&cut->ring, anatomy_rest(self)).z > height;
}

// Loose legs come off for next to nothing, but hips that twist would leave them behind. So a level
// ring further up is better, if there is one. Each try gives the legs more of the trunk.
static seam cut_waist(const anatomy *self) {
  enum { TRIES = 3 };
  const band usual = usual_band(self);
  float hips = glm_lerp(usual.bottom, usual.best, 0.7F);
  float ribs = glm_lerp(usual.best, usual.top, 0.7F);
  seam low = band_cut(self, usual, NULL);
  for (int i = 1; i <= TRIES && !is_above(self, &low, hips); i++) {
    band raised = usual;
    raised.bottom = glm_lerp(usual.bottom, usual.top, (float)i / (TRIES + 1));
    seam high = band_cut(self, raised, NULL);
    bool is_better = is_above(self, &high, hips) && !is_above(self, &high, ribs) &&
                     size_of(self, &high).z < level_depth &&
                     (low.is_joint || high.length < 1.5F * low.length);
    seam_free(is_better ? &low : &high);
    if (is_better) low = high;
  }
  return low;
}

// Returns NULL, or why the top would tear from the rest if it twisted on this cut. What has no
// stride passes if it turns like a turret.
static const char *fault_in_waist(const anatomy *self) {
  if (self->waist.ring.count == 0) return no_edges;
  vec3s size = size_of(self, &self->waist);
  if (size.x > longest_waist) return "it is long and low, like a beast on all fours or a vehicle";
  vec3s lean = glms_vec3_sub(anatomy_rest(self)[self->crown], anatomy_waist(self, CLASSIC_STAND));
  if (fabsf(lean.y) > furthest_lean * self->height) return "its legs are not under its head";
  if (size.z > deepest_waist) return no_edges;
  if (!self->strides && fminf(size.x, size.y) < 0.4F * fmaxf(size.x, size.y))
    return "its feet take no steps and its middle is not round, like a rider in a chair";
  return NULL;
}

// ---- Choosing among waists ---------------------------------------------------------------------

// A waist that cannot be used costs INFINITY. One that is not level would shear as it twists.
static float cost_of(const anatomy *self, seam waist) {
  anatomy trial = *self;
  trial.waist = waist;
  if (fault_in_waist(&trial)) return INFINITY;
  anatomy_map(&trial);
  float cost = waist_cost(&trial) + fmaxf(size_of(self, &waist).z / level_depth - 1, 0);
  anatomy_unmap(&trial);
  return cost;
}

// A hand may be bridged to a foot, and a foot to nothing but an arm. This gives the heights that
// put each on its own side of a band.
static float *heights_by_role(const anatomy *self, band within) {
  size_t count = (size_t)self->body->point_count;
  point_set feet = {0};
  for (int i = 0; i < self->body->point_count; i++) {
    if (self->roles[i] == ROLE_FOOT) point_set_add(&feet, i);
  }
  float *heights = surface_flood_levels(&self->graph, &feet, 1);
  for (size_t i = 0; i < count; i++) {
    bool is_leg = heights[i] == anatomy_rest(self)[i].z;
    heights[i] = is_leg ? fminf(heights[i], self->attached_at[i]) : self->attached_at[i];
    if (self->roles[i] >= ROLE_HAND) heights[i] = fmaxf(heights[i], within.top);
  }
  free(feet.points);
  return heights;
}

static seam cut_by_role(const anatomy *self, float height) {
  band within = {height - band_reach * self->height, height, height + band_reach * self->height};
  anatomy trial = *self;
  trial.attached_at = heights_by_role(self, within);
  seam cut = band_cut(&trial, within, NULL);
  free(trial.attached_at);
  return cut;
}

// If the usual waist is flawed, this tries others all the way up. One must cost far less to be
// taken, and the more so the further it is from the usual height.
static void improve_waist(anatomy *self) {
  enum { LOWEST = 14, HIGHEST = 77, STEP = 7 };                   // percentages of the height
  const float tolerable = 0.9F, discount = 0.7F, straying = 1.5F; // the last is a cost per height
  float least = cost_of(self, self->waist);
  if (least < tolerable) return;
  least = fmaxf(discount * least, least - tolerable);
  for (int percent = LOWEST; percent <= HIGHEST; percent += STEP) {
    float height = anatomy_height_at(self, percent);
    seam cut = cut_by_role(self, height);
    bool cuts_thighs = !is_above(self, &cut, self->fork - groin_depth * self->height);
    float cost = cuts_thighs ? INFINITY : cost_of(self, cut);
    cost += straying * fabsf(height - usual_band(self).best) / self->height;
    seam_free(cost < least ? &self->waist : &cut);
    if (cost < least) self->waist = cut;
    least = fminf(least, cost);
  }
}

// Any other fault ends the search, or a beast's neck would pass for its waist.
const char *waist_guess(anatomy *self) {
  self->waist = cut_waist(self);
  const char *fault = fault_in_waist(self);
  if (!fault || fault == no_edges) improve_waist(self);
  return fault_in_waist(self);
}
