#include "bake/clips/clip_motion.h"

#include "bake/rig/limbs.h"

#include <math.h>

// Shares of the hips' height at rest.
static const float LYING = 0.45F, CROUCHED = 0.75F; // hips are lower than this
static const float LEAST_STEP = 0.3F;               // in a walk each foot gets this far ahead
static const float AT_EASE = 0.1F;                  // no idle strays further from its start, rms

static const float LONGEST_RUN = 0.85F; // seconds for two steps

static float hips_height(const rig *body, const gltf_pose *pose) {
  return body_middle(body, pose).z - RIG_FLOOR;
}

static bool lies_flat(const rig *body, const gltf_pose *pose, float standing) {
  vec3s shoulders = glms_vec3_center(node_position(body->file, pose, body->arms[0].upper),
                                     node_position(body->file, pose, body->arms[1].upper));
  vec3s back = glms_vec3_normalize(glms_vec3_sub(shoulders, body_middle(body, pose)));
  return back.z < 0.35F || (back.z < 0.7F && hips_height(body, pose) < LYING * standing);
}

// How often one foot overtakes the other by a good step.
static int count_steps(const take *motion, float standing) {
  const rig *body = motion->body;
  int steps = 0;
  float side = 0;
  for (int i = 0; i < 2 * motion->count; i++) {
    const gltf_pose *pose = &motion->poses[i % motion->count];
    float lead = limb_tip(body->file, pose, &body->legs[SIDE_LEFT]).x -
                 limb_tip(body->file, pose, &body->legs[SIDE_RIGHT]).x;
    if (fabsf(lead) < LEAST_STEP * standing || lead * side > 0) continue;
    steps += i >= motion->count;
    side = lead;
  }
  return steps;
}

static float furthest_from_start(const take *motion, body_points *points) {
  float furthest = 0;
  for (int i = 1; i < motion->count; i += 4)
    furthest = fmaxf(furthest, body_points_distance(points, motion->poses, &motion->poses[i]));
  return furthest;
}

const char *clip_motion_words(take *motion, body_points *points) {
  const rig *body = motion->body;
  gltf_pose rest = gltf_pose_create(body->file);
  float standing = hips_height(body, &rest);
  gltf_pose_free(&rest);
  const gltf_pose *first = motion->poses, *last = first + motion->count - 1;
  if (lies_flat(body, first, standing)) return "";
  if (lies_flat(body, last, standing)) return "death";

  vec3s travel = take_hold_in_place(motion);
  bool crouches = hips_height(body, first) < CROUCHED * standing;
  int steps = count_steps(motion, standing);
  if (steps >= 2 && travel.x > -LEAST_STEP * standing) {
    if (crouches) return "crouch walk";
    return 2 * motion->seconds / (float)steps < LONGEST_RUN ? "run" : "walk";
  }
  float furthest = furthest_from_start(motion, points);
  if (furthest > AT_EASE * standing || furthest < 0.001F * standing) return "";
  return crouches ? "crouch idle" : "idle";
}

bool is_t_pose(const rig *body, const gltf_pose *pose) {
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    const rig_limb *arm = &body->arms[side];
    vec3s reach =
        glms_vec3_sub(limb_end(body->file, pose, arm), node_position(body->file, pose, arm->upper));
    if (fabsf(reach.y) < 0.96F * limb_length(body->file, pose, arm)) return false;
  }
  return true;
}
