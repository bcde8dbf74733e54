#include "split/arms.h"

#include "base/memory.h"
#include "split/classic.h"

#include <stdlib.h>

// Shares of the height: how much an arm strays from its place on the chest, and how far ahead of
// its shoulder it is if it helps to aim.
static const float least_swing = 0.03F, least_reach = 0.12F;

static const int attacks[STANCES] = {CLASSIC_ATTACK, CLASSIC_CROUCH_ATTACK};

// The neck, and the upper part of what lies on the way from there to the waist.
static group find_chest(const anatomy *posed_actor) {
  float span = INFINITY;
  for (int i = 0; i < posed_actor->neck.ring.count; i++) {
    span = fminf(span, posed_actor->from_waist[posed_actor->neck.ring.points[i]]);
  }
  group chest = {0};
  for (int i = 0; i < posed_actor->body->point_count; i++) {
    float up = posed_actor->from_neck[i], down = posed_actor->from_waist[i];
    bool on_the_way = up + down < 1.4F * span && up < 2 * down;
    if (posed_actor->in_part[BODY_TORSO][i] && (on_the_way || up == 0)) group_add(&chest, i);
  }
  return chest;
}

// For each point, the variance of its position as the chest sees it.
static float *measure_swing(const anatomy *posed_actor) {
  const model *body = posed_actor->body;
  group chest = find_chest(posed_actor);
  vec3s *means = allocate((size_t)body->point_count, sizeof *means);
  float *swing = allocate((size_t)body->point_count, sizeof *swing);
  for (int pose = 0; pose < CLASSIC_LIVING_POSES; pose++) {
    const vec3s *points = model_pose(body, pose);
    vec3s centre = group_centre(&chest, points);
    versors turn = group_fit(&chest, points, model_pose(body, CLASSIC_STAND));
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
static bool *find_loose_points(const anatomy *posed_actor) {
  float *swing = measure_swing(posed_actor), least = glm_pow2(least_swing * posed_actor->height);
  bool *loose = allocate((size_t)posed_actor->body->point_count, sizeof *loose);
  for (int i = 0; i < posed_actor->body->point_count; i++) {
    loose[i] = posed_actor->in_part[BODY_TORSO][i] && !posed_actor->in_part[BODY_HEAD][i] &&
               posed_actor->from_waist[i] >= posed_actor->belly && swing[i] > least;
  }
  free(swing);
  return loose;
}

static bool borders_on(const surface *skin, int point, const bool *region) {
  const group *around = &skin->neighbours[point];
  for (int i = 0; i < around->count; i++) {
    if (region[around->points[i]]) return !region[point];
  }
  return false;
}

// Takes the region that `start` is in out of the loose points.
static arm take_limb(const anatomy *posed_actor, int start, bool *loose) {
  bool *region = surface_flood(&posed_actor->skin, start, loose);
  arm found = {0};
  for (int i = 0; i < posed_actor->body->point_count; i++) {
    if (region[i]) group_add(&found.limb, i);
    if (region[i]) loose[i] = false;
    if (borders_on(&posed_actor->skin, i, region)) group_add(&found.shoulder, i);
  }
  free(region);
  return found;
}

// The loose point that gets furthest forward in the standing attack, or -1.
static int find_hand(const model *body, const bool *loose) {
  int hand = -1;
  float furthest = -INFINITY;
  for (int pose = CLASSIC_ATTACK; pose < CLASSIC_ATTACK + CLASSIC_ATTACK_POSES; pose++) {
    const vec3s *points = model_pose(body, pose);
    for (int i = 0; i < body->point_count; i++) {
      if (!loose[i] || points[i].x <= furthest) continue;
      furthest = points[i].x;
      hand = i;
    }
  }
  return hand;
}

// ---- Which arms aim ----------------------------------------------------------------------------

static float front_of(const group *limb, const vec3s *pose) {
  float front = -INFINITY;
  for (int i = 0; i < limb->count; i++) front = fmaxf(front, pose[limb->points[i]].x);
  return front;
}

// How far ahead of the waist the hands or the weapon get.
static float extent_in(const arms *self, const anatomy *posed_actor, const model *weapon,
                       int pose) {
  float waist = anatomy_waist(posed_actor, pose).x, front = waist;
  for (int i = 0; i < self->count; i++) {
    front = fmaxf(front, front_of(&self->items[i].limb, model_pose(posed_actor->body, pose)));
  }
  for (int i = 0; weapon && i < weapon->point_count; i++) {
    front = fmaxf(front, model_pose(weapon, pose)[i].x);
  }
  return front - waist;
}

// Most attacks open with the weapon held out, but some take a pose or two to get it there.
static int find_aim_pose(const arms *self, const anatomy *posed_actor, const model *weapon,
                         int attack) {
  float fullest = 0;
  for (int pose = attack; pose < attack + CLASSIC_ATTACK_POSES; pose++) {
    fullest = fmaxf(fullest, extent_in(self, posed_actor, weapon, pose));
  }
  int pose = attack;
  while (extent_in(self, posed_actor, weapon, pose) < 0.85F * fullest) pose++;
  return pose;
}

// The widest that the gap between an arm and a weapon gets.
static float gap_in(const model *body, const arm *a, const model *weapon, int attack) {
  float widest = 0;
  for (int pose = attack; pose < attack + CLASSIC_ATTACK_POSES; pose++) {
    const vec3s *points = model_pose(body, pose), *held = model_pose(weapon, pose);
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
static void choose_aiming(arms *self, const anatomy *posed_actor, const model *weapon, stance in) {
  self->aim_pose[in] = find_aim_pose(self, posed_actor, weapon, attacks[in]);
  const vec3s *pose = model_pose(posed_actor->body, self->aim_pose[in]);
  arm *leader = self->items;
  float best = -INFINITY;
  for (arm *a = self->items; a < self->items + self->count; a++) {
    float reach = front_of(&a->limb, pose) - group_centre(&a->shoulder, pose).x;
    float claim = weapon ? -gap_in(posed_actor->body, a, weapon, attacks[in]) : reach;
    a->aims[in] = reach > least_reach * posed_actor->height;
    if (claim > best) leader = a;
    best = fmaxf(best, claim);
  }
  leader->aims[in] = true;
}

arms arms_find(const anatomy *posed_actor, const model *weapon) {
  arms found = {0};
  bool *loose = find_loose_points(posed_actor);
  while (found.count < COUNT_OF(found.items)) {
    int hand = find_hand(posed_actor->body, loose);
    if (hand < 0) break;
    found.items[found.count++] = take_limb(posed_actor, hand, loose);
  }
  free(loose);
  choose_aiming(&found, posed_actor, weapon, STANCE_STANDING);
  choose_aiming(&found, posed_actor, weapon, STANCE_CROUCHED);
  return found;
}

void arms_free(arms *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->items[i].limb.points);
    free(self->items[i].shoulder.points);
  }
}
