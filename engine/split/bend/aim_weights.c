#include "split/bend/aim_weights.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float hair_length = 0.15F; // how far below the neck it hangs freely
static const float neck_radius = 0.05F, upper_arm_length = 0.15F;

static float *new_weights(const anatomy *biped) {
  return allocate((size_t)biped->body->point_count, sizeof(float));
}

static void set_weights(float *weights, const point_set *points, float value) {
  for (int i = 0; i < points->count; i++) weights[points->points[i]] = value;
}

// The waist must meet the legs' own, whatever else its points belong to.
static void hold_waist(float *weights, const anatomy *biped) {
  set_weights(weights, &biped->waist.ring, 0);
  for (int i = 0; i < biped->body->point_count; i++) {
    if (biped->in_part[BODY_LEGS][i]) weights[i] = 0;
  }
}

static float *weigh_spine(const anatomy *biped, const arms *limbs) {
  float *weights = new_weights(biped);
  for (int i = 0; i < biped->body->point_count; i++) {
    weights[i] = biped->in_part[BODY_HEAD][i] ? 1 : 0.5F;
  }
  for (int k = 0; k < limbs->count; k++) {
    const arm *a = &limbs->items[k];
    if (a->stiff) set_weights(weights, &a->limb, 1);
  }
  for (int i = 0; i < limbs->holders.count; i++) {
    int holder = limbs->holders.points[i];
    if (biped->from_waist[holder] >= biped->belly) weights[holder] = 1;
  }
  hold_waist(weights, biped);
  bool *pinned = allocate((size_t)biped->body->point_count, sizeof *pinned);
  for (int i = 0; i < biped->body->point_count; i++) pinned[i] = weights[i] != 0.5F;
  surface_diffuse(&biped->graph, pinned, weights);
  free(pinned);
  return weights;
}

// ---- The head ----------------------------------------------------------------------------------

// The neck's ring takes half of a nod, unless that leaves too little of the head to take it all.
static float *weigh_head(const anatomy *biped) {
  float *weights = new_weights(biped), area = 0, free_area = 0;
  for (int t = 0; t < biped->body->triangle_count; t++) {
    if (anatomy_part_of(biped, t) != BODY_HEAD) continue;
    int a = welded_corner(biped->body, t, 0), b = welded_corner(biped->body, t, 1);
    int c = welded_corner(biped->body, t, 2);
    float size = welded_area(biped->body, t);
    const bool *shared = biped->in_part[BODY_TORSO];
    area += size;
    if (!shared[a] && !shared[b] && !shared[c]) free_area += size;
  }
  float on_ring = free_area > area / 2 ? 0.5F : 1;
  for (int i = 0; biped->has_neck && i < biped->body->point_count; i++) {
    if (biped->in_part[BODY_HEAD][i]) weights[i] = biped->in_part[BODY_TORSO][i] ? on_ring : 1;
  }
  hold_waist(weights, biped);
  return weights;
}

// Hair is whatever part of the head hangs below the neck and behind it, unlike a jaw or a snout.
// If none of it hangs far, it is only the back of a helmet; if it carries a weapon, it is stiff.
static float *weigh_hair(const anatomy *biped, const point_set *holders) {
  const vec3s *rest = welded_pose(biped->body, CLASSIC_STAND);
  vec3s neck = point_set_centre(&biped->neck.ring, rest);
  float *weights = new_weights(biped), most = 0;
  for (int i = 0; biped->has_neck && i < biped->body->point_count; i++) {
    if (biped->in_part[BODY_TORSO][i] || !biped->in_part[BODY_HEAD][i]) continue;
    weights[i] = glm_smoothstep(0, hair_length * biped->height, neck.z - rest[i].z) *
                 glm_smoothstep(-neck_radius * biped->height, 0, neck.x - rest[i].x);
    most = fmaxf(most, weights[i]);
  }
  bool is_hair = most >= 0.5F;
  for (int i = 0; i < holders->count; i++) is_hair &= weights[holders->points[i]] == 0;
  for (int i = 0; !is_hair && i < biped->body->point_count; i++) weights[i] = 0;
  hold_waist(weights, biped);
  return weights;
}

// Looking down, hair lies on the back and bends as that does.
static float *weigh_stoop(const anatomy *biped, const float *spine, const float *hair) {
  const vec3s *rest = welded_pose(biped->body, CLASSIC_STAND);
  float waist = anatomy_waist(biped, CLASSIC_STAND).z;
  float neck = point_set_centre(&biped->neck.ring, rest).z;
  float *weights = new_weights(biped);
  for (int i = 0; i < biped->body->point_count; i++) {
    float up_the_back = glm_clamp_zo((rest[i].z - waist) / fmaxf(neck - waist, FLT_MIN));
    weights[i] = glm_lerp(spine[i], up_the_back, hair[i]);
  }
  hold_waist(weights, biped);
  return weights;
}

// ---- Arms --------------------------------------------------------------------------------------

static float *weigh_arms(const anatomy *biped, const arms *limbs, stance in) {
  float *weights = new_weights(biped);
  for (int k = 0; k < limbs->count; k++) {
    const arm *a = &limbs->items[k];
    if (!a->aims[in]) continue;
    set_weights(weights, &a->shoulder, 0.5F);
    set_weights(weights, &a->limb, 1);
  }
  for (int i = 0; i < biped->body->point_count; i++) {
    if (biped->has_neck && biped->in_part[BODY_HEAD][i]) weights[i] = 0;
  }
  hold_waist(weights, biped);
  return weights;
}

static void map_arm(aim_weights *self, const anatomy *biped, const arm *a, int number) {
  float *from_shoulder = surface_distances(&biped->graph, &a->shoulder);
  for (int i = 0; i < a->shoulder.count; i++) self->arm_of[a->shoulder.points[i]] = number;
  for (int i = 0; i < a->limb.count; i++) {
    int point = a->limb.points[i];
    self->arm_of[point] = number;
    self->hand[point] = glm_clamp_zo(from_shoulder[point] / (upper_arm_length * biped->height));
  }
  free(from_shoulder);
}

static bool *find_slack(const anatomy *biped, const arms *limbs) {
  float *weights = new_weights(biped);
  for (int i = 0; i < biped->body->point_count; i++)
    weights[i] = biped->in_part[BODY_HEAD][i] ? 0 : 1;
  for (int k = 0; k < limbs->count; k++) {
    const arm *a = &limbs->items[k];
    if (a->stiff) set_weights(weights, &a->limb, 0);
  }
  set_weights(weights, &limbs->holders, 0);
  hold_waist(weights, biped);
  bool *slack = allocate((size_t)biped->body->point_count, sizeof *slack);
  for (int i = 0; i < biped->body->point_count; i++) slack[i] = weights[i] > 0;
  free(weights);
  return slack;
}

// A cape that followed the chest would swing out like a board.
static void let_capes_hang(aim_weights *self, const anatomy *biped, const float *capes) {
  for (int i = 0; i < biped->body->point_count; i++) {
    if (biped->has_neck && biped->in_part[BODY_HEAD][i]) continue;
    self->spine[i] *= 1 - capes[i];
    self->stoop[i] *= 1 - capes[i];
  }
}

aim_weights aim_weights_find(const anatomy *biped, const arms *limbs) {
  aim_weights self = {
      .spine = weigh_spine(biped, limbs),
      .head = weigh_head(biped),
      .hair = weigh_hair(biped, &limbs->holders),
      .arm = {weigh_arms(biped, limbs, STANCE_STANDING), weigh_arms(biped, limbs, STANCE_CROUCHED)},
      .hand = new_weights(biped),
      .slack = find_slack(biped, limbs),
      .arm_of = allocate((size_t)biped->body->point_count, sizeof(int))};
  self.stoop = weigh_stoop(biped, self.spine, self.hair);
  let_capes_hang(&self, biped, limbs->capes);
  for (int i = 0; i < limbs->count; i++) {
    if (limbs->items[i].stiff) map_arm(&self, biped, &limbs->items[i], i);
  }
  return self;
}

void aim_weights_free(aim_weights *self) {
  free(self->spine);
  free(self->stoop);
  free(self->head);
  free(self->hair);
  for (int in = 0; in < STANCES; in++) free(self->arm[in]);
  free(self->hand);
  free(self->slack);
  free(self->arm_of);
}
