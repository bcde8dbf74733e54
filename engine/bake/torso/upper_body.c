#include "bake/torso/upper_body.h"

upper_body upper_body_create(const rig *body, body_side hand) {
  upper_body self = {.body = body,
                     .file = body->file,
                     .hand = hand,
                     .gun_arm = &body->arms[hand],
                     .free_arm = &body->arms[hand == SIDE_LEFT ? SIDE_RIGHT : SIDE_LEFT],
                     .rest = gltf_pose_create(body->file)};
  self.arm_length = limb_length(self.file, &self.rest, self.gun_arm);
  return self;
}

void upper_body_free(upper_body *self) {
  gltf_pose_free(&self->rest);
}

versors pitch_turn(float pitch) {
  return glms_quatv(glm_rad(pitch), GLMS_YUP);
}

static versors share_of(versors turn, float share) {
  float sign = turn.w < 0 ? -1 : 1;
  vec3s axis = glms_vec3_scale((vec3s){{turn.x, turn.y, turn.z}}, sign);
  float angle = 2 * atan2f(glms_vec3_norm(axis), sign * turn.w);
  return angle < 1e-6F ? GLMS_QUAT_IDENTITY : glms_quatv(angle * share, axis);
}

void upper_body_bend(const upper_body *self, gltf_pose *pose, versors turn) {
  const rig *body = self->body;
  versors each = share_of(turn, 1 / (float)body->spine_count);
  for (int i = 0; i < body->spine_count; i++) node_turn(self->file, pose, body->spine[i], each);
}

void upper_body_nod(const upper_body *self, gltf_pose *pose, versors turn) {
  const rig *body = self->body;
  if (body->neck != NO_NODE && body->head != NO_NODE) turn = share_of(turn, 0.5F);
  if (body->neck != NO_NODE) node_turn(self->file, pose, body->neck, turn);
  if (body->head != NO_NODE) node_turn(self->file, pose, body->head, turn);
}

void upper_body_settle(const upper_body *self, gltf_pose *pose) {
  const rig *body = self->body;
  int waist = body->spine[0], chest = body->spine[body->spine_count - 1];
  versors facing = node_rotation(self->file, pose, chest);
  for (int i = 0; i < self->file->node_count; i++)
    if (!node_hangs_from(self->file, i, waist)) pose->joints[i] = self->rest.joints[i];
  pose->joints[waist].translation = self->rest.joints[waist].translation;
  versors left_facing = node_rotation(self->file, pose, chest);
  upper_body_bend(self, pose, glms_quat_mul(facing, glms_quat_conjugate(left_facing)));
}

void upper_body_add(const upper_body *self, gltf_pose *pose, const gltf_pose *from,
                    const gltf_pose *to, int top) {
  for (int i = 0; i < self->file->node_count; i++) {
    if (!node_hangs_from(self->file, i, top)) continue;
    const gltf_joint *was = &from->joints[i], *is = &to->joints[i];
    gltf_joint *joint = &pose->joints[i];
    versors change = glms_quat_mul(is->rotation, glms_quat_conjugate(was->rotation));
    joint->rotation = glms_quat_normalize(glms_quat_mul(change, joint->rotation));
    joint->translation =
        glms_vec3_add(joint->translation, glms_vec3_sub(is->translation, was->translation));
  }
}

void upper_body_twist(const upper_body *self, gltf_pose *pose, float twist, float lean) {
  versors yaw = glms_quatv(glm_rad(self->hand == SIDE_RIGHT ? twist : -twist), GLMS_ZUP);
  versors turn = glms_quat_mul(pitch_turn(lean), yaw);
  upper_body_bend(self, pose, turn);
  upper_body_nod(self, pose, glms_quat_conjugate(turn));
}

void upper_body_reach(const upper_body *self, gltf_pose *pose, const rig_limb *arm, vec3s place) {
  float inwards = arm == &self->body->arms[SIDE_RIGHT] ? 1 : -1;
  place.y *= inwards;
  vec3s shoulder = node_position(self->file, pose, arm->upper);
  vec3s target = glms_vec3_muladds(place, limb_length(self->file, pose, arm), shoulder);

  // From rest, and by way of hanging, the arm comes to any place with the thumb up.
  if (arm->lower != NO_NODE) pose->joints[arm->lower] = self->rest.joints[arm->lower];
  pose->joints[arm->upper].rotation = self->rest.joints[arm->upper].rotation;
  limb_swing(self->file, pose, arm, glms_vec3_negate(GLMS_ZUP));
  limb_reach(self->file, pose, arm, target, (vec3s){{-0.5F, -0.6F * inwards, -0.7F}});
  if (arm->end != NO_NODE) pose->joints[arm->end].rotation = self->rest.joints[arm->end].rotation;
}

void upper_body_lower(const upper_body *self, gltf_pose *pose, const rig_limb *arm) {
  vec3s resting = glms_vec3_normalize(glms_vec3_sub(
      limb_end(self->file, &self->rest, arm), node_position(self->file, &self->rest, arm->upper)));
  float outwards = fminf(fabsf(resting.y), arm->lower == NO_NODE ? 0.6F : 0.3F);
  upper_body_reach(self, pose, arm, glms_vec3_scale_as((vec3s){{0.15F, -outwards, -1}}, 0.96F));
}

vec3s upper_body_gun_hand(const upper_body *self, const gltf_pose *pose) {
  return glms_vec3_sub(limb_end(self->file, pose, self->gun_arm),
                       node_position(self->file, pose, self->gun_arm->upper));
}
