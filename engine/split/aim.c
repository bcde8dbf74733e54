#include "split/aim.h"

#include "base/memory.h"
#include "split/quake2_poses.h"

#include <stdlib.h>

enum { SPINE_JOINTS = 3 };

static const float spine_share = 0.45F; // of the pitch
// How far below the neck hair hangs freely, as a share of the height.
static const float hair_length = 0.15F;

// ---- Weights -----------------------------------------------------------------------------------

static float *new_weights(const anatomy *biped) {
  return allocate((size_t)biped->body->point_count, sizeof(float));
}

static void set_weights(float *weights, const point_set *points, float value) {
  for (int i = 0; i < points->count; i++) weights[points->points[i]] = value;
}

// How much each point follows the spine: from 0 at the waist to 1 at the neck and the arms.
static float *weigh_spine(const anatomy *biped, const arms *limbs) {
  float *weights = new_weights(biped);
  for (int i = 0; i < limbs->count; i++) set_weights(weights, &limbs->items[i].limb, 1);
  bool *pinned = allocate((size_t)biped->body->point_count, sizeof *pinned);
  for (int i = 0; i < biped->body->point_count; i++) {
    if (biped->in_part[BODY_HEAD][i]) weights[i] = 1;
    pinned[i] = weights[i] == 1 || biped->in_part[BODY_LEGS][i];
  }
  surface_diffuse(&biped->graph, pinned, weights);
  free(pinned);
  return weights;
}

static float *weigh_head(const anatomy *biped) {
  float *weights = new_weights(biped);
  for (int i = 0; i < biped->body->point_count; i++) weights[i] = biped->in_part[BODY_HEAD][i];
  set_weights(weights, &biped->neck.ring, 0.5F);
  return weights;
}

// Hair is whatever part of the head hangs below the neck.
static float *weigh_hair(const anatomy *biped) {
  const vec3s *rest = welded_pose(biped->body, CLASSIC_STAND);
  vec3s neck = point_set_centre(&biped->neck.ring, rest);
  float *weights = new_weights(biped);
  for (int i = 0; i < biped->body->point_count; i++) {
    if (biped->in_part[BODY_TORSO][i] || !biped->in_part[BODY_HEAD][i]) continue;
    weights[i] = glm_smoothstep(0, hair_length * biped->height, neck.z - rest[i].z);
  }
  return weights;
}

// The spine's weights for looking down, when hair lies on the back and bends as that does.
static float *weigh_stoop(const aim_rig *self) {
  const vec3s *rest = welded_pose(self->biped->body, CLASSIC_STAND);
  float waist = anatomy_waist(self->biped, CLASSIC_STAND).z;
  float neck = point_set_centre(&self->biped->neck.ring, rest).z;
  float *weights = new_weights(self->biped);
  for (int i = 0; i < self->biped->body->point_count; i++) {
    float up_the_back = glm_clamp_zo((rest[i].z - waist) / fmaxf(neck - waist, FLT_MIN));
    weights[i] = glm_lerp(self->spine[i], up_the_back, self->hair[i]);
  }
  return weights;
}

static float *weigh_arms(const anatomy *biped, const arms *limbs, stance in) {
  float *weights = new_weights(biped);
  for (const arm *a = limbs->items; a < limbs->items + limbs->count; a++) {
    if (!a->aims[in]) continue;
    set_weights(weights, &a->shoulder, 0.5F);
    set_weights(weights, &a->limb, 1);
  }
  set_weights(weights, &biped->waist.ring, 0);
  set_weights(weights, &biped->neck.ring, 0);
  return weights;
}

aim_rig aim_rig_build(const anatomy *biped, const welded_mesh *weapon) {
  arms limbs = arms_find(biped, weapon);
  aim_rig self = {.biped = biped,
                  .limbs = limbs,
                  .spine = weigh_spine(biped, &limbs),
                  .head = weigh_head(biped),
                  .hair = weigh_hair(biped),
                  .arms = {weigh_arms(biped, &limbs, STANCE_STANDING),
                           weigh_arms(biped, &limbs, STANCE_CROUCHED)}};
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
    sum = glms_vec3_add(sum, point_set_centre(&a->shoulder, pose));
    count++;
  }
  return count > 0 ? glms_vec3_divs(sum, count) : otherwise;
}

static joints find_joints(const aim_rig *self, aim wanted, int source) {
  const vec3s *pose = welded_pose(self->biped->body, source);
  float pitch = glm_rad(wanted.pitch), remainder = (1 - spine_share) * pitch;
  vec3s neck = point_set_centre(&self->biped->neck.ring, pose);
  return (joints){.waist = anatomy_waist(self->biped, source),
                  .neck = neck,
                  .shoulders = find_shoulders(self, wanted.in, pose, neck),
                  .spine_angle = spine_share * pitch,
                  .head_angle = remainder,
                  .arm_angle = wanted.arms_lowered ? 0 : remainder};
}

static void pitch_about(bent_pose *bent, int point, vec3s pivot, float angle) {
  if (angle != 0) bent_pose_turn(bent, point, pivot, glms_quat(angle, 0, 1, 0));
}

// Each joint bends its own stretch of the back. The highest goes first, so that those below carry
// it, and the last stretch is the chest, which is stiff.
static void bend_spine(bent_pose *bent, int point, const joints *at, float weight) {
  const float stretch = 1.0F / (SPINE_JOINTS + 0.5F);
  for (int joint = SPINE_JOINTS - 1; joint >= 0; joint--) {
    vec3s pivot = glms_vec3_lerp(at->waist, at->neck, ((float)joint + 0.5F) / (SPINE_JOINTS + 1));
    float share = glm_clamp_zo(weight / stretch - (float)joint);
    pitch_about(bent, point, pivot, share * at->spine_angle / SPINE_JOINTS);
  }
}

void aim_body(const aim_rig *self, aim wanted, bent_pose *body) {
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

void aim_weapon(const aim_rig *self, aim wanted, bent_pose *weapon) {
  joints at = find_joints(self, wanted, weapon->source);
  for (int i = 0; i < weapon->count; i++) {
    pitch_about(weapon, i, at.shoulders, at.arm_angle);
    bend_spine(weapon, i, &at, 1);
  }
}
