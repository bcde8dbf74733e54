#include "bake/rig/t_pose.h"

#include "bake/rig/limbs.h"

#include <math.h>

static vec3s first_bone(const gltf *file, const gltf_pose *pose, const rig_limb *limb) {
  vec3s end =
      limb->lower == NO_NODE ? limb_end(file, pose, limb) : node_position(file, pose, limb->lower);
  return glms_vec3_normalize(glms_vec3_sub(end, node_position(file, pose, limb->upper)));
}

// Straightens a limb along `direction`. One that rests well bent shows which way its joint works,
// and is rolled so that it would fold toward `fold`.
static void straighten(const gltf *file, gltf_pose *pose, const rig_limb *limb, vec3s direction,
                       vec3s fold) {
  limb_turn(file, pose, limb, turn_between(first_bone(file, pose, limb), direction));
  if (limb->lower == NO_NODE) return;
  vec3s second = glms_vec3_normalize(
      glms_vec3_sub(limb_end(file, pose, limb), node_position(file, pose, limb->lower)));
  node_turn(file, pose, limb->lower, turn_between(second, direction));

  float bend = glms_vec3_angle(second, direction);
  float roll =
      atan2f(glms_vec3_dot(glms_vec3_cross(second, fold), direction), glms_vec3_dot(second, fold));
  if (bend > glm_rad(25) && fabsf(roll) < glm_rad(120))
    limb_turn(file, pose, limb, glms_quatv(roll, direction));
}

static void straighten_leg(const gltf *file, gltf_pose *pose, const rig_limb *leg) {
  const vec3s down = {{0, 0, -1}};
  // With no ankle to turn, a leg that stands already would only tilt its sole.
  if (leg->end == NO_NODE && first_bone(file, pose, leg).z < -0.9F) return;
  versors foot = node_rotation(file, pose, leg->end);
  straighten(file, pose, leg, down, (vec3s){{-1, 0, 0}});
  if (leg->end != NO_NODE) node_set_rotation(file, pose, leg->end, foot);
}

gltf_pose t_pose_create(const rig *body) {
  const gltf *file = body->file;
  gltf_pose pose = gltf_pose_create(file);
  float lowest = INFINITY;
  for (int side = 0; side < 2; side++) {
    vec3s out = {{0, side == SIDE_LEFT ? 1 : -1, 0}};
    straighten(file, &pose, &body->arms[side], out, (vec3s){{1, 0, 0}});
    straighten_leg(file, &pose, &body->legs[side]);
    lowest = fminf(lowest, limb_tip(file, &pose, &body->legs[side]).z);
  }
  node_move(file, &pose, body->hips, (vec3s){{0, 0, RIG_FLOOR - lowest}});
  return pose;
}
