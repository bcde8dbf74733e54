#include "bake/rig/limbs.h"

#include <float.h>
#include <math.h>

static const versors no_turn = {{0, 0, 0, 1}};

// The unit vector along `vector`, however short that is; zero if it is zero.
static vec3s unit(vec3s vector) {
  float length = glms_vec3_norm(vector);
  return length > FLT_MIN ? glms_vec3_divs(vector, length) : glms_vec3_zero();
}

// The part of a vector at right angles to a unit axis.
static vec3s across(vec3s vector, vec3s axis) {
  return glms_vec3_sub(vector, glms_vec3_scale(axis, glms_vec3_dot(vector, axis)));
}

static vec3s any_across(vec3s axis) {
  return unit(across(fabsf(axis.z) < 0.9F ? (vec3s){{0, 0, 1}} : (vec3s){{1, 0, 0}}, axis));
}

versors turn_between(vec3s from, vec3s to) {
  from = unit(from);
  to = unit(to);
  vec3s axis = glms_vec3_cross(from, to);
  float sine = glms_vec3_norm(axis);
  float cosine = glms_vec3_dot(from, to);
  if (sine > 1e-6F) return glms_quatv(atan2f(sine, cosine), unit(axis));
  return cosine < -0.5F ? glms_quatv(GLM_PIf, any_across(from)) : no_turn;
}

bool node_hangs_from(const gltf *file, int node, int ancestor) {
  if (ancestor == NO_NODE) return false;
  while (node > ancestor) node = file->nodes[node].parent;
  return node == ancestor;
}

mat4s node_matrix(const gltf *file, const gltf_pose *pose, int node) {
  mat4s matrix = glms_mat4_identity();
  for (; node != NO_NODE; node = file->nodes[node].parent)
    matrix = glms_mat4_mul(gltf_joint_matrix(&pose->joints[node]), matrix);
  return glms_mat4_mul(file->placement, matrix);
}

vec3s node_position(const gltf *file, const gltf_pose *pose, int node) {
  return glms_vec3(node_matrix(file, pose, node).col[3]);
}

// A scale's signs are a half turn, or none, and perhaps a reflection through the origin. That
// reflection commutes with every turn, so rotations can leave it out.
static versors turn_of_signs(vec3s scale) {
  bool x = scale.x < 0;
  bool y = scale.y < 0;
  bool z = scale.z < 0;
  if (x == y && y == z) return no_turn;
  return (versors){{(float)(y == z), (float)(x == z), (float)(x == y), 0}};
}

static versors placement_rotation(const gltf *file) {
  mat3s axes = glms_mat4_pick3(file->placement);
  float sign = glms_mat3_det(axes) < 0 ? -1 : 1;
  for (int i = 0; i < 3; i++) axes.col[i] = glms_vec3_scale(unit(axes.col[i]), sign);
  return glms_mat3_quat(axes);
}

versors node_rotation(const gltf *file, const gltf_pose *pose, int node) {
  versors rotation = no_turn;
  for (; node != NO_NODE; node = file->nodes[node].parent) {
    const gltf_joint *joint = &pose->joints[node];
    rotation = glms_quat_mul(glms_quat_mul(joint->rotation, turn_of_signs(joint->scale)), rotation);
  }
  return glms_quat_normalize(glms_quat_mul(placement_rotation(file), rotation));
}

static void turn_in_parent(gltf_joint *joint, versors turn) {
  joint->rotation = glms_quat_normalize(glms_quat_mul(turn, joint->rotation));
}

void node_turn(const gltf *file, gltf_pose *pose, int node, versors turn) {
  versors parent = node_rotation(file, pose, file->nodes[node].parent);
  turn_in_parent(&pose->joints[node],
                 glms_quat_mul(glms_quat_conjugate(parent), glms_quat_mul(turn, parent)));
}

void node_turn_about(const gltf *file, gltf_pose *pose, int node, versors turn, vec3s pivot) {
  vec3s arm = glms_vec3_sub(node_position(file, pose, node), pivot);
  node_turn(file, pose, node, turn);
  node_move(file, pose, node, glms_vec3_sub(glms_quat_rotatev(turn, arm), arm));
}

void node_set_rotation(const gltf *file, gltf_pose *pose, int node, versors rotation) {
  versors now = node_rotation(file, pose, node);
  node_turn(file, pose, node, glms_quat_mul(rotation, glms_quat_conjugate(now)));
}

// A vector in the space of a node's parent; zero if the parent is scaled to nothing.
static vec3s in_parent(const gltf *file, const gltf_pose *pose, int node, vec3s vector) {
  mat3s axes = glms_mat4_pick3(node_matrix(file, pose, file->nodes[node].parent));
  if (!isnormal(glms_mat3_det(axes))) return glms_vec3_zero();
  return glms_mat3_mulv(glms_mat3_inv(axes), vector);
}

void node_move(const gltf *file, gltf_pose *pose, int node, vec3s by) {
  gltf_joint *joint = &pose->joints[node];
  joint->translation = glms_vec3_add(joint->translation, in_parent(file, pose, node, by));
}

int limb_last(const rig_limb *limb) {
  if (limb->end != NO_NODE) return limb->end;
  return limb->lower != NO_NODE ? limb->lower : limb->upper;
}

vec3s limb_tip(const gltf *file, const gltf_pose *pose, const rig_limb *limb) {
  return glms_mat4_mulv3(node_matrix(file, pose, limb_last(limb)), limb->tip, 1);
}

vec3s limb_end(const gltf *file, const gltf_pose *pose, const rig_limb *limb) {
  return limb->end == NO_NODE ? limb_tip(file, pose, limb) : node_position(file, pose, limb->end);
}

float limb_length(const gltf *file, const gltf_pose *pose, const rig_limb *limb) {
  vec3s root = node_position(file, pose, limb->upper);
  vec3s middle = limb->lower == NO_NODE ? root : node_position(file, pose, limb->lower);
  return glms_vec3_distance(root, middle) + glms_vec3_distance(middle, limb_end(file, pose, limb));
}

vec3s limbs_middle(const gltf *file, const gltf_pose *pose, const rig_limb pair[2]) {
  return glms_vec3_center(node_position(file, pose, pair[0].upper),
                          node_position(file, pose, pair[1].upper));
}

void limb_turn(const gltf *file, gltf_pose *pose, const rig_limb *limb, versors turn) {
  node_turn(file, pose, limb->upper, turn);
}

static void swing_bone(const gltf *file, gltf_pose *pose, const rig_limb *limb, int bone,
                       vec3s direction) {
  vec3s now = glms_vec3_sub(limb_end(file, pose, limb), node_position(file, pose, bone));
  node_turn(file, pose, bone, turn_between(now, direction));
}

void limb_swing(const gltf *file, gltf_pose *pose, const rig_limb *limb, vec3s direction) {
  swing_bone(file, pose, limb, limb->upper, direction);
}

// Rolls a limb about its axis, so that its joint bends the same way as before and sticks out toward
// `bend`. Returns the unit direction in which the joint is to stick out.
static vec3s roll_toward(const gltf *file, gltf_pose *pose, const rig_limb *limb, vec3s axis,
                         vec3s bend) {
  vec3s bone =
      glms_vec3_sub(node_position(file, pose, limb->lower), node_position(file, pose, limb->upper));
  vec3s now = across(unit(bone), axis);
  vec3s wanted = across(unit(bend), axis);
  float bent = glms_vec3_norm(now);
  if (glms_vec3_norm(wanted) < 1e-3F) return bent > 1e-4F ? unit(now) : any_across(axis);

  // The side that a nearly straight limb bends to says little of where its joint faces.
  float trust = glm_smoothstep(0.1F, 0.25F, bent);
  float angle =
      atan2f(glms_vec3_dot(glms_vec3_cross(now, wanted), axis), glms_vec3_dot(now, wanted));
  limb_turn(file, pose, limb, glms_quatv(angle * trust, axis));
  return unit(wanted);
}

// Bends a limb that already points at its target.
static void bend_to(const gltf *file, gltf_pose *pose, const rig_limb *limb, vec3s target,
                    vec3s bend) {
  vec3s root = node_position(file, pose, limb->upper);
  float far = glms_vec3_distance(root, target);
  if (far < 1e-4F) return;
  vec3s axis = unit(glms_vec3_sub(target, root));
  vec3s out = roll_toward(file, pose, limb, axis, bend);

  vec3s middle = node_position(file, pose, limb->lower);
  float upper = glms_vec3_distance(root, middle);
  float lower = glms_vec3_distance(middle, limb_end(file, pose, limb));
  float along = glm_clamp((far * far + upper * upper - lower * lower) / (2 * far), -upper, upper);
  float aside = sqrtf(fmaxf(0, upper * upper - along * along));
  vec3s bone = glms_vec3_add(glms_vec3_scale(axis, along), glms_vec3_scale(out, aside));
  limb_turn(file, pose, limb, turn_between(glms_vec3_sub(middle, root), bone));
  swing_bone(file, pose, limb, limb->lower,
             glms_vec3_sub(target, node_position(file, pose, limb->lower)));
}

float limb_reach(const gltf *file, gltf_pose *pose, const rig_limb *limb, vec3s target,
                 vec3s bend) {
  versors held = node_rotation(file, pose, limb->end);
  limb_swing(file, pose, limb, glms_vec3_sub(target, node_position(file, pose, limb->upper)));
  if (limb->lower != NO_NODE) bend_to(file, pose, limb, target, bend);
  if (limb->end != NO_NODE) node_set_rotation(file, pose, limb->end, held);
  return glms_vec3_distance(limb_end(file, pose, limb), target);
}
