#include "split/aim.h"

#include "base/memory.h"
#include "split/classic.h"

#include <stdlib.h>

enum { SPINE_JOINTS = 3 };

static const float spine_share = 0.45F; // of the pitch
static const float hair_length = 0.15F; // below the neck, at which it hangs freely; of the height

// ---- Weights -----------------------------------------------------------------------------------

static float *new_weights(const anatomy *posed_actor) {
  return allocate((size_t)posed_actor->body->point_count, sizeof(float));
}

static void set_weights(float *weights, const group *points, float value) {
  for (int i = 0; i < points->count; i++) weights[points->points[i]] = value;
}

// From 0 at the waist to 1 at the neck and the arms.
static float *weigh_spine(const anatomy *posed_actor, const arms *limbs) {
  float *weights = new_weights(posed_actor);
  for (int i = 0; i < limbs->count; i++) set_weights(weights, &limbs->items[i].limb, 1);
  bool *pinned = allocate((size_t)posed_actor->body->point_count, sizeof *pinned);
  for (int i = 0; i < posed_actor->body->point_count; i++) {
    if (posed_actor->in_part[BODY_HEAD][i]) weights[i] = 1;
    pinned[i] = weights[i] == 1 || posed_actor->in_part[BODY_LEGS][i];
  }
  surface_spread(&posed_actor->skin, pinned, weights);
  free(pinned);
  return weights;
}

static float *weigh_head(const anatomy *posed_actor) {
  float *weights = new_weights(posed_actor);
  for (int i = 0; i < posed_actor->body->point_count; i++)
    weights[i] = posed_actor->in_part[BODY_HEAD][i];
  set_weights(weights, &posed_actor->neck.ring, 0.5F);
  return weights;
}

// Hair is whatever part of the head hangs below the neck.
static float *weigh_hair(const anatomy *posed_actor) {
  const vec3s *rest = model_pose(posed_actor->body, CLASSIC_STAND);
  vec3s neck = group_centre(&posed_actor->neck.ring, rest);
  float *weights = new_weights(posed_actor);
  for (int i = 0; i < posed_actor->body->point_count; i++) {
    if (posed_actor->in_part[BODY_TORSO][i] || !posed_actor->in_part[BODY_HEAD][i]) continue;
    weights[i] = glm_smoothstep(0, hair_length * posed_actor->height, neck.z - rest[i].z);
  }
  return weights;
}

// Hair bends forward with the stretch of back that it lies on, and below the waist not at all.
static float *weigh_stoop(const aim_rig *self) {
  const vec3s *rest = model_pose(self->posed_actor->body, CLASSIC_STAND);
  float waist = anatomy_waist(self->posed_actor, CLASSIC_STAND).z;
  float neck = group_centre(&self->posed_actor->neck.ring, rest).z;
  float *weights = new_weights(self->posed_actor);
  for (int i = 0; i < self->posed_actor->body->point_count; i++) {
    float up_the_back = glm_clamp_zo((rest[i].z - waist) / fmaxf(neck - waist, FLT_MIN));
    weights[i] = glm_lerp(self->spine[i], up_the_back, self->hair[i]);
  }
  return weights;
}

static float *weigh_arms(const anatomy *posed_actor, const arms *limbs, stance in) {
  float *weights = new_weights(posed_actor);
  for (const arm *a = limbs->items; a < limbs->items + limbs->count; a++) {
    if (!a->aims[in]) continue;
    set_weights(weights, &a->shoulder, 0.5F);
    set_weights(weights, &a->limb, 1);
  }
  set_weights(weights, &posed_actor->waist.ring, 0);
  set_weights(weights, &posed_actor->neck.ring, 0);
  return weights;
}

aim_rig aim_rig_build(const anatomy *posed_actor, const model *weapon) {
  arms limbs = arms_find(posed_actor, weapon);
  aim_rig self = {.posed_actor = posed_actor,
                  .limbs = limbs,
                  .spine = weigh_spine(posed_actor, &limbs),
                  .head = weigh_head(posed_actor),
                  .hair = weigh_hair(posed_actor),
                  .arms = {weigh_arms(posed_actor, &limbs, STANCE_STANDING),
                           weigh_arms(posed_actor, &limbs, STANCE_CROUCHED)}};
  self.stoop = weigh_stoop(&self);
  return self;
}

void aim_rig_free(aim_rig *self) {
  arms_free(&self->limbs);
  free(self->spine);
  free(self->head);
  free(self->hair);
  free(self->stoop);
  for (int in = 0; in < STANCES; in++) free(self->arms[in]);
}

// ---- Bending -----------------------------------------------------------------------------------

typedef struct joints {
  vec3s waist, neck, shoulders;
  float spine_angle, head_angle, arm_angle; // radians
} joints;

// Two arms that aim share one pivot, so that both hands stay on the weapon.
static vec3s find_shoulders(const aim_rig *self, stance in, const vec3s *pose, vec3s otherwise) {
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  float count = 0;
  for (const arm *a = self->limbs.items; a < self->limbs.items + self->limbs.count; a++) {
    if (!a->aims[in]) continue;
    sum = glms_vec3_add(sum, group_centre(&a->shoulder, pose));
    count++;
  }
  return count > 0 ? glms_vec3_divs(sum, count) : otherwise;
}

static joints find_joints(const aim_rig *self, aim wanted, int source) {
  const vec3s *pose = model_pose(self->posed_actor->body, source);
  float pitch = glm_rad(wanted.pitch), remainder = (1 - spine_share) * pitch;
  vec3s neck = group_centre(&self->posed_actor->neck.ring, pose);
  return (joints){.waist = anatomy_waist(self->posed_actor, source),
                  .neck = neck,
                  .shoulders = find_shoulders(self, wanted.in, pose, neck),
                  .spine_angle = spine_share * pitch,
                  .head_angle = remainder,
                  .arm_angle = wanted.at_ease ? 0 : remainder};
}

static void pitch_about(posture *bent, int point, vec3s pivot, float angle) {
  if (angle != 0) posture_turn(bent, point, pivot, glms_quat(angle, 0, 1, 0));
}

// Each joint bends its own stretch of the back. The highest goes first, so that those below carry
// it, and the last stretch is the chest, which is stiff.
static void bend_spine(posture *bent, int point, const joints *at, float weight) {
  const float stretch = 1.0F / (SPINE_JOINTS + 0.5F);
  for (int joint = SPINE_JOINTS - 1; joint >= 0; joint--) {
    vec3s pivot = glms_vec3_lerp(at->waist, at->neck, ((float)joint + 0.5F) / (SPINE_JOINTS + 1));
    float share = glm_clamp_zo(weight / stretch - (float)joint);
    pitch_about(bent, point, pivot, share * at->spine_angle / SPINE_JOINTS);
  }
}

void aim_body(const aim_rig *self, aim wanted, posture *body) {
  joints at = find_joints(self, wanted, body->source);
  float hair_angle = fmaxf(-at.spine_angle, 0); // it hangs straight as the back leans over it
  const float *spine = wanted.pitch > 0 ? self->stoop : self->spine;
  for (int i = 0; i < body->count; i++) {
    float nod = glm_lerp(self->head[i] * at.head_angle, hair_angle, self->hair[i]);
    pitch_about(body, i, at.neck, nod);
    pitch_about(body, i, at.shoulders, self->arms[wanted.in][i] * at.arm_angle);
    bend_spine(body, i, &at, spine[i]);
  }
}

void aim_weapon(const aim_rig *self, aim wanted, posture *weapon) {
  joints at = find_joints(self, wanted, weapon->source);
  for (int i = 0; i < weapon->count; i++) {
    pitch_about(weapon, i, at.shoulders, at.arm_angle);
    bend_spine(weapon, i, &at, 1);
  }
}
