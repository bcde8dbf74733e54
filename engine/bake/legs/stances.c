#include "bake/legs/stances.h"

#include "bake/rig/limbs.h"

#include <math.h>

// Shares of the hips' standing height.
static const float CROUCHED_HIPS = 0.52F;
static const float OFF_CENTRE = 0.25F, OFF_FLOOR = 0.04F; // a clip is moved if it is further out

static const float PLAIN_CROUCH = 0.16F; // a drop of this share of the height is plain to see
static const float SHORTEST_LEG = 0.3F, LONGEST_LEG = 1.3F; // what one bone may be scaled by
enum { ATTEMPTS = 3 };                                      // at putting a foot on the floor

float side_sign(int side) {
  return side == SIDE_LEFT ? 1 : -1;
}

bool has_stiff_legs(const rig *body) {
  return body->legs[SIDE_LEFT].lower == NO_NODE;
}

void leg_work_add(leg_work *work, const char *name, move added) {
  SDL_strlcpy(added.name, name, sizeof added.name);
  move_list_add(work->moves, added);
}

void arms_lower(const rig *body, gltf_pose *pose) {
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    const rig_limb *arm = &body->arms[side];
    vec3s hanging = glms_vec3_normalize((vec3s){{0.1F, 0.3F * side_sign(side), -1}});
    vec3s reach =
        glms_vec3_sub(limb_end(body->file, pose, arm), node_position(body->file, pose, arm->upper));
    if (glms_vec3_normalize(reach).z > hanging.z) limb_swing(body->file, pose, arm, hanging);
  }
}

static float leg_clearance(leg_work *work, const gltf_pose *pose, int side) {
  return body_points_clearance(work->points, pose, (body_region)side, (body_region)side);
}

// A leg that is one piece points at the target, and is scaled along whichever of its own axes runs
// down it, until its lowest corner is as low as the target.
static void place_peg(leg_work *work, gltf_pose *pose, int side, vec3s target) {
  const gltf *file = work->body->file;
  const rig_limb *leg = &work->body->legs[side];
  int axis = 0;
  for (int i = 1; i < 3; i++) {
    if (fabsf(leg->tip.raw[i]) > fabsf(leg->tip.raw[axis])) axis = i;
  }
  float rest = file->nodes[leg->upper].rest.scale.raw[axis], times = 1;
  float *scale = &pose->joints[leg->upper].scale.raw[axis];
  *scale = rest;
  vec3s hip = node_position(file, pose, leg->upper);
  limb_swing(file, pose, leg, glms_vec3_sub(target, hip));
  float span = fmaxf(hip.z - limb_tip(file, pose, leg).z, 0.1F * work->hip_height);
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    float above = leg_clearance(work, pose, side) - fmaxf(target.z - RIG_FLOOR, 0);
    times = glm_clamp(times + above / span, SHORTEST_LEG, LONGEST_LEG);
    *scale = rest * times;
  }
}

static void place_jointed(leg_work *work, gltf_pose *pose, int side, vec3s target) {
  const gltf *file = work->body->file;
  const rig_limb *leg = &work->body->legs[side];
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    limb_reach(file, pose, leg, target, (vec3s){{1, 0.2F * side_sign(side), 0.3F}});
    if (leg->lower == NO_NODE)
      node_move(file, pose, leg->end, glms_vec3_sub(target, limb_end(file, pose, leg)));
    float clearance = leg_clearance(work, pose, side);
    if (clearance > -0.005F * work->hip_height) break;
    target.z += fminf(-clearance, 0.1F * work->hip_height);
  }
}

void leg_place(leg_work *work, gltf_pose *pose, int side, vec3s target) {
  const rig_limb *leg = &work->body->legs[side];
  if (limb_last(leg) == leg->upper)
    place_peg(work, pose, side, target);
  else
    place_jointed(work, pose, side, target);
}

void hips_shift(leg_work *work, gltf_pose *pose, vec3s by) {
  const rig *body = work->body;
  vec3s feet[2] = {limb_end(body->file, pose, &body->legs[SIDE_LEFT]),
                   limb_end(body->file, pose, &body->legs[SIDE_RIGHT])};
  body_move(body, pose, by);
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) leg_place(work, pose, side, feet[side]);
}

// Short legs with big feet fold no further than the ankles let them.
float crouch_drop(const leg_work *work, const gltf_pose *pose) {
  const rig *body = work->body;
  float ankle = limb_end(body->file, &work->at_ease, &body->legs[SIDE_LEFT]).z;
  float wanted = fmaxf((1 - CROUCHED_HIPS) * work->hip_height, PLAIN_CROUCH * body->height);
  float lowest = fmaxf(work->middle.z - wanted, glm_lerp(ankle, work->middle.z, SHORTEST_LEG));
  return fmaxf(body_middle(body, pose).z - lowest, 0);
}

void waist_sink(const leg_work *work, gltf_pose *pose) {
  const rig *body = work->body;
  float waist = node_position(body->file, pose, body->spine[0]).z;
  float dropped = node_position(body->file, &work->at_ease, body->spine[0]).z - waist;
  float sink =
      fminf(PLAIN_CROUCH * body->height - dropped, 0.5F * (waist - body_middle(body, pose).z));
  if (sink > 0) node_move(body->file, pose, body->spine[0], glms_vec3_scale(UPWARDS, -sink));
}

static vec3s mean_middle(const take *motion) {
  vec3s sum = glms_vec3_zero();
  for (int i = 0; i < motion->count; i++)
    sum = glms_vec3_add(sum, body_middle(motion->body, &motion->poses[i]));
  return glms_vec3_divs(sum, (float)motion->count);
}

void take_ground(leg_work *work, take *motion) {
  vec3s shift = glms_vec3_sub(work->middle, mean_middle(motion));
  if (hypotf(shift.x, shift.y) < OFF_CENTRE * work->hip_height) shift.x = shift.y = 0;
  float lowest = INFINITY;
  for (int i = 0; i < motion->count; i += 2) {
    lowest = fminf(lowest, body_points_clearance(work->points, &motion->poses[i], REGION_LEFT_LEG,
                                                 REGION_RIGHT_LEG));
  }
  shift.z = fabsf(lowest) < OFF_FLOOR * work->hip_height ? 0 : -lowest;
  for (int i = 0; i < motion->count; i++) body_move(work->body, &motion->poses[i], shift);
}

void take_deepen(leg_work *work, take *motion) {
  float dropped = work->middle.z - mean_middle(motion).z;
  float more = crouch_drop(work, &work->at_ease) - dropped;
  bool is_plain = dropped > 0.75F * PLAIN_CROUCH * work->body->height || more < 0.1F * dropped;
  for (int i = 0; i < motion->count; i++) {
    if (!is_plain) hips_shift(work, &motion->poses[i], glms_vec3_scale(UPWARDS, -more));
    waist_sink(work, &motion->poses[i]);
  }
}
