#include "split/bend/arms.h"

#include "base/memory.h"
#include "split/bend/capes.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float least_swing = 0.03F; // how much an arm strays from its place on the chest
static const float least_reach = 0.12F; // how far ahead of its shoulder it is if it helps to aim
static const float widest_grip = 0.04F; // how far from a weapon a hand that steadies it may be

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
    bool nods = biped->has_neck && biped->in_part[BODY_HEAD][i];
    swinging[i] = !nods && biped->from_waist[i] >= biped->belly && !biped->in_part[BODY_LEGS][i] &&
                  swing[i] > least;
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

static void find_limbs(arms *self, const anatomy *biped) {
  bool *swinging = find_swinging_points(biped);
  for (int i = 0; i < biped->body->point_count; i++) swinging[i] &= self->capes[i] == 0;
  for (int i = 0; i < biped->body->point_count; i++) {
    if (!swinging[i]) continue;
    self->items = grow_array(self->items, self->count, sizeof *self->items);
    self->items[self->count++] = take_limb(biped, i, swinging);
  }
  free(swinging);
}

// ---- The pose to aim from ----------------------------------------------------------------------

static float front_of(const point_set *limb, const vec3s *pose) {
  float front = -INFINITY;
  for (int i = 0; i < limb->count; i++) front = fmaxf(front, pose[limb->points[i]].x);
  return front;
}

// How far ahead of the waist the hands or the default weapon get.
static float extent_in(const arms *self, const anatomy *biped, const armoury *held, int pose) {
  float waist = anatomy_waist(biped, pose).x, front = waist;
  for (int i = 0; i < self->count; i++) {
    front = fmaxf(front, front_of(&self->items[i].limb, welded_pose(biped->body, pose)));
  }
  for (int i = 0; held->count > 0 && i < held->weapons[0]->point_count; i++) {
    front = fmaxf(front, welded_pose(held->weapons[0], pose)[i].x);
  }
  return front - waist;
}

// Most attacks open with the weapon held out, but some take a pose or two to get it there.
static int find_aim_pose(const arms *self, const anatomy *biped, const armoury *held, int attack) {
  float fullest = 0;
  for (int pose = attack; pose < attack + CLASSIC_ATTACK_POSES; pose++) {
    fullest = fmaxf(fullest, extent_in(self, biped, held, pose));
  }
  int pose = attack;
  while (extent_in(self, biped, held, pose) < 0.85F * fullest) pose++;
  return pose;
}

// ---- Which arms aim ----------------------------------------------------------------------------

// The limb that a point is on, or NULL.
static arm *limb_with(const arms *self, int point) {
  for (int k = 0; k < self->count; k++) {
    arm *a = &self->items[k];
    for (int i = 0; i < a->limb.count; i++) {
      if (a->limb.points[i] == point) return a;
    }
  }
  return NULL;
}

static bool reaches_out(const arm *a, const anatomy *biped, int pose) {
  const vec3s *points = welded_pose(biped->body, pose);
  float reach = front_of(&a->limb, points) - point_set_centre(&a->shoulder, points).x;
  return reach > least_reach * biped->height;
}

// Whether a limb touches a weapon with a hand: a point well away from its shoulder, and not behind
// that, as a wing would be.
static bool steadies(const arm *a, const anatomy *biped, const welded_mesh *weapon, int pose) {
  const vec3s *points = welded_pose(biped->body, pose);
  vec3s shoulder = point_set_centre(&a->shoulder, points);
  for (int i = 0; i < a->limb.count; i++) {
    vec3s hand = points[a->limb.points[i]];
    if (glms_vec3_distance(hand, shoulder) < least_reach * biped->height) continue;
    if (hand.x > shoulder.x && grip_gap(weapon, pose, hand) < widest_grip * biped->height)
      return true;
  }
  return false;
}

// An arm aims if it carries any of the weapons, steadies the default one, or reaches out.
// Returns false if the default weapon is mounted, as the arms must then keep their places beside
// it.
static bool guess_aiming(arms *self, const anatomy *biped, const armoury *held, stance in) {
  int pose = self->aim_pose[in];
  bool arms_are_free = true;
  for (int i = 0; i < held->count; i++) {
    int holder = grip_find_holder(biped, held->weapons[i], pose);
    point_set_add(&self->holders, holder);
    arm *carrier = limb_with(self, holder);
    if (carrier) carrier->aims[in] = true;
    if (carrier || biped->in_part[BODY_LEGS][holder]) continue;
    self->has_mounted_gun[in] = true;
    grip_add_mounts(biped, held->weapons[i], pose, &self->holders);
    if (i == 0) arms_are_free = false;
  }
  for (int k = 0; k < self->count; k++) {
    arm *a = &self->items[k];
    a->aims[in] |= reaches_out(a, biped, pose) ||
                   (held->count > 0 && steadies(a, biped, held->weapons[0], pose));
    a->stiff |= a->aims[in];
  }
  return arms_are_free;
}

// The sides of the body from which a limb grows. Two arms whose hands are joined are one limb.
static aiming_arms sides_of(const arm *a, const anatomy *biped) {
  const vec3s *rest = welded_pose(biped->body, CLASSIC_STAND);
  float middle = point_set_centre(&biped->neck.ring, rest).y;
  int on_left = 0;
  for (int i = 0; i < a->shoulder.count; i++) on_left += rest[a->shoulder.points[i]].y > middle;
  if (4 * on_left >= 3 * a->shoulder.count) return AIM_WITH_LEFT;
  return 4 * on_left <= a->shoulder.count ? AIM_WITH_RIGHT : AIM_WITH_BOTH;
}

static bool is_long(const arm *a, const anatomy *biped, const vec3s *pose) {
  vec3s shoulder = point_set_centre(&a->shoulder, pose);
  for (int i = 0; i < a->limb.count; i++) {
    if (glms_vec3_distance(pose[a->limb.points[i]], shoulder) > least_reach * biped->height)
      return true;
  }
  return false;
}

// On each side that is wanted, the long limb that gets furthest forward aims.
static void impose_aiming(arms *self, const anatomy *biped, aiming_arms wanted, stance in) {
  const vec3s *pose = welded_pose(biped->body, self->aim_pose[in]);
  for (int i = 0; i < self->count; i++) self->items[i].aims[in] = false;
  for (aiming_arms side = AIM_WITH_LEFT; side <= AIM_WITH_RIGHT; side++) {
    arm *front = NULL;
    for (int k = 0; k < self->count; k++) {
      arm *a = &self->items[k];
      if (!(sides_of(a, biped) & side & wanted) || !is_long(a, biped, pose)) continue;
      if (!front || front_of(&a->limb, pose) > front_of(&front->limb, pose)) front = a;
    }
    if (front) front->aims[in] = front->stiff = true;
  }
}

arms arms_find(const anatomy *biped, const armoury *held, aiming_arms wanted) {
  arms found = {.capes = capes_find(biped)};
  find_limbs(&found, biped);
  for (stance in = 0; in < STANCES; in++) {
    found.aim_pose[in] = find_aim_pose(&found, biped, held, attacks[in]);
    bool arms_are_free = guess_aiming(&found, biped, held, in);
    if (wanted != AIM_WITH_GUESS) {
      impose_aiming(&found, biped, wanted, in);
    } else if (!arms_are_free) {
      impose_aiming(&found, biped, AIM_WITH_CHEST, in);
    }
  }
  return found;
}

aiming_arms arms_aiming(const arms *self, const anatomy *biped, stance in) {
  unsigned sides = 0;
  for (int i = 0; i < self->count; i++) {
    const arm *a = &self->items[i];
    if (a->aims[in]) sides |= sides_of(a, biped);
  }
  return sides ? (aiming_arms)sides : AIM_WITH_CHEST;
}

void arms_free(arms *self) {
  for (int i = 0; i < self->count; i++) {
    free(self->items[i].limb.points);
    free(self->items[i].shoulder.points);
  }
  free(self->items);
  free(self->capes);
  free(self->holders.points);
}
