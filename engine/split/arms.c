#include "split/arms.h"

#include "base/memory.h"
#include "split/quake2_poses.h"

#include <stdlib.h>

// Shares of the height: how much an arm strays from its place on the chest, and how far ahead of
// its shoulder it is if it helps to aim.
static const float least_swing = 0.03F, least_reach = 0.12F;

static const int attacks[STANCES] = {CLASSIC_ATTACK, CLASSIC_CROUCH_ATTACK};

// The chest is the neck's ring, and the upper torso along the shortest ways from it to the waist.
static point_set find_chest(const anatomy *biped) {
  float span = INFINITY;
  for (int i = 0; i < biped->neck.ring.count; i++) {
    span = fminf(span, biped->from_waist[biped->neck.ring.points[i]]);
  }
  point_set chest = {0};
  for (int i = 0; i < biped->body->point_count; i++) {
    float up = biped->from_neck[i], down = biped->from_waist[i];
    bool on_the_way = up + down < 1.4F * span && up < 2 * down;
    if (biped->in_part[BODY_TORSO][i] && (on_the_way || up == 0)) point_set_add(&chest, i);
  }
  return chest;
}

// For each point, the variance over all living poses of its position relative to the chest.
static float *measure_swing(const anatomy *biped) {
  const welded_mesh *body = biped->body;
  point_set chest = find_chest(biped);
  vec3s *means = allocate((size_t)body->point_count, sizeof *means);
  float *swing = allocate((size_t)body->point_count, sizeof *swing);
  for (int pose = 0; pose < CLASSIC_LIVING_POSES; pose++) {
    const vec3s *points = welded_pose(body, pose);
    vec3s centre = point_set_centre(&chest, points);
    versors turn = point_set_fit(&chest, points, welded_pose(body, CLASSIC_STAND));
    for (int i = 0; i < body->point_count; i++) {
      vec3s seen = glms_quat_rotatev(turn, glms_vec3_sub(points[i], centre));
      means[i] = glms_vec3_muladds(seen, 1.0F / CLASSIC_LIVING_POSES, means[i]);
      swing[i] += glms_vec3_norm2(seen) / CLASSIC_LIVING_POSES;
    }
  }
  for (int i = 0; i < body->point_count; i++) swing[i] -= glms_vec3_norm2(means[i]);
  free(chest.points);
  free(means);
  return swing;
}

// The points of the torso, above the belly, that move against the chest.
static bool *find_swinging_points(const anatomy *biped) {
  float *swing = measure_swing(biped), least = glm_pow2(least_swing * biped->height);
  bool *swinging = allocate((size_t)biped->body->point_count, sizeof *swinging);
  for (int i = 0; i < biped->body->point_count; i++) {
    swinging[i] = biped->in_part[BODY_TORSO][i] && !biped->in_part[BODY_HEAD][i] &&
                  biped->from_waist[i] >= biped->belly && swing[i] > least;
  }
  free(swing);
  return swinging;
}

static bool borders_on(const surface *graph, int point, const bool *region) {
  const point_set *around = &graph->neighbours[point];
  for (int i = 0; i < around->count; i++) {
    if (region[around->points[i]]) return !region[point];
  }
  return false;
}

// Makes an arm of the swinging points that are connected to `start`, and clears them.
static arm take_limb(const anatomy *biped, int start, bool *swinging) {
  bool *region = surface_flood(&biped->graph, start, swinging);
  arm found = {0};
  for (int i = 0; i < biped->body->point_count; i++) {
    if (region[i]) point_set_add(&found.limb, i);
    if (region[i]) swinging[i] = false;
    if (borders_on(&biped->graph, i, region)) point_set_add(&found.shoulder, i);
  }
  free(region);
  return found;
}

// The swinging point that gets furthest forward in the standing attack, or -1.
static int find_hand(const welded_mesh *body, const bool *swinging) {
  int hand = -1;
  float furthest = -INFINITY;
  for (int pose = CLASSIC_ATTACK; pose < CLASSIC_ATTACK + CLASSIC_ATTACK_POSES; pose++) {
    const vec3s *points = welded_pose(body, pose);
    for (int i = 0; i < body->point_count; i++) {
      if (!swinging[i] || points[i].x <= furthest) continue;
      furthest = points[i].x;
      hand = i;
    }
  }
  return hand;
}

// ---- Which arms aim ----------------------------------------------------------------------------

static float front_of(const point_set *limb, const vec3s *pose) {
  float front = -INFINITY;
  for (int i = 0; i < limb->count; i++) front = fmaxf(front, pose[limb->points[i]].x);
  return front;
}

// How far ahead of the waist the hands or the weapon get.
static float extent_in(const arms *self, const anatomy *biped, const welded_mesh *weapon,
                       int pose) {
  float waist = anatomy_waist(biped, pose).x, front = waist;
  for (int i = 0; i < self->count; i++) {
    front = fmaxf(front, front_of(&self->items[i].limb, welded_pose(biped->body, pose)));
  }
  for (int i = 0; weapon && i < weapon->point_count; i++) {
    front = fmaxf(front, welded_pose(weapon, pose)[i].x);
  }
  return front - waist;
}

// Most attacks open with the weapon held out, but some take a pose or two to get it there.
static int find_aim_pose(const arms *self, const anatomy *biped, const welded_mesh *weapon,
                         int attack) {
  float fullest = 0;
  for (int pose = attack; pose < attack + CLASSIC_ATTACK_POSES; pose++) {
    fullest = fmaxf(fullest, extent_in(self, biped, weapon, pose));
  }
  int pose = attack;
  while (extent_in(self, biped, weapon, pose) < 0.85F * fullest) pose++;
  return pose;
}

// The widest that the gap between an arm and a weapon gets.
static float gap_in(const welded_mesh *body, const arm *a, const welded_mesh *weapon, int attack) {
  float widest = 0;
  for (int pose = attack; pose < attack + CLASSIC_ATTACK_POSES; pose++) {
    const vec3s *points = welded_pose(body, pose), *held = welded_pose(weapon, pose);
    float gap = INFINITY;
    for (int i = 0; i < a->limb.count; i++) {
      for (int k = 0; k < weapon->point_count; k++) {
        gap = glm_min(gap, glms_vec3_distance(points[a->limb.points[i]], held[k]));
      }
    }
    widest = fmaxf(widest, gap);
  }
  return widest;
}

// Any arm that reaches out aims. So does the one with the weapon, or else the furthest forward.
static void choose_aiming(arms *self, const anatomy *biped, const welded_mesh *weapon, stance in) {
  self->aim_pose[in] = find_aim_pose(self, biped, weapon, attacks[in]);
  const vec3s *pose = welded_pose(biped->body, self->aim_pose[in]);
  arm *main_arm = self->items;
  float best = -INFINITY;
  for (arm *a = self->items; a < self->items + self->count; a++) {
    float reach = front_of(&a->limb, pose) - point_set_centre(&a->shoulder, pose).x;
    float score = weapon ? -gap_in(biped->body, a, weapon, attacks[in]) : reach;
    a->aims[in] = reach > least_reach * biped->height;
    if (score > best) main_arm = a;
    best = fmaxf(best, score);
  }
  main_arm->aims[in] = true;
}

arms arms_find(const anatomy *biped, const welded_mesh *weapon) {
  arms found = {0};
  bool *swinging = find_swinging_points(biped);
  while (found.count < COUNT_OF(found.items)) {
    int hand = find_hand(biped->body, swinging);
    if (hand < 0) break;
    found.items[found.count++] = take_limb(biped, hand, swinging);
  }
  free(swinging);
  choose_aiming(&found, biped, weapon, STANCE_STANDING);
  choose_aiming(&found, biped, weapon, STANCE_CROUCHED);
  return found;
}

void arms_free(arms *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->items[i].limb.points);
    free(self->items[i].shoulder.points);
  }
}
