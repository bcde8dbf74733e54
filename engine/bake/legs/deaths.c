#include "bake/legs/deaths.h"

#include "bake/legs/roles.h"
#include "bake/rig/limbs.h"
#include "base/memory.h"
#include "mesh/box.h"

#include <math.h>

enum { DEATH_COUNT = 3, MOST_POSES = 30, MOST_CROUCHED_POSES = 22, MOST_TILT = 35 };
static const float FALL_SECONDS = 0.9F;
static const float IMPACT = 0.75F; // the phase at which a made fall meets the floor
static const float SPIN = 1.4F;    // radians that the third death turns, when it is the first again

// Shares of the height.
static const float STILL = 0.004F;  // poses that are nearer than this, rms, are alike
static const float SUNK = 0.02F;    // how deep a cape or a shoulder may go into the floor
static const float PROPPED = 0.06F; // how high a wing or a tail may hold a body off it
static const float FURTHEST = 0.6F; // from where it stood to where its hips lie
static const float STAGGER = 0.18F; // the same, in a made fall

// Whether a node is a bone of a wing, a tail or the like: of no limb, and leading to none.
static bool trails(const rig *body, int node) {
  const int ends[] = {body->arms[0].upper, body->arms[1].upper, body->legs[0].upper,
                      body->legs[1].upper, body->head};
  for (int i = 0; i < COUNT_OF(ends); i++) {
    if (node_hangs_from(body->file, node, ends[i]) || node_hangs_from(body->file, ends[i], node))
      return false;
  }
  return body->file->nodes[node].is_bone;
}

// How far a pose is above the floor. What trails props it up only so far, and then goes through.
static float clearance_of(leg_work *work, const gltf_pose *pose) {
  const rig *body = work->body;
  const vec3s *placed = body_points_place(work->points, pose);
  float lowest = body_middle(body, pose).z, firm = lowest;
  for (int i = 0; i < work->points->count; i++) {
    const gltf_bind *bind = &body->file->binds[work->points->sample.vertices[i].binds[0]];
    lowest = fminf(lowest, placed[i].z);
    if (placed[i].z < firm && !trails(body, bind->node)) firm = placed[i].z;
  }
  return fmaxf(lowest, firm - PROPPED * body->height) - RIG_FLOOR;
}

static gltf_pose *last_of(const take *fall) {
  return &fall->poses[fall->count - 1];
}

// From the hips to the shoulders, of unit length.
static vec3s back_of(const rig *body, const gltf_pose *pose) {
  vec3s shoulders = glms_vec3_center(node_position(body->file, pose, body->arms[0].upper),
                                     node_position(body->file, pose, body->arms[1].upper));
  return glms_vec3_normalize(glms_vec3_sub(shoulders, body_middle(body, pose)));
}

// ---- Meeting the floor -------------------------------------------------------------------------

static vec3s centre_of(leg_work *work, const gltf_pose *pose) {
  const vec3s *placed = body_points_place(work->points, pose);
  box bounds = box_of_points(placed, (size_t)work->points->count);
  box_add(&bounds, body_middle(work->body, pose));
  return box_centre(bounds);
}

// The tilt that lets a lying body come lowest. With a big head or a pack, it does not lie level.
static float find_resting_tilt(leg_work *work, const gltf_pose *lying, vec3s axis) {
  vec3s middle = glms_vec3_lerp(centre_of(work, lying), body_middle(work->body, lying), 0.25F);
  float best = 0, highest = -INFINITY;
  for (int degrees = -MOST_TILT; degrees <= MOST_TILT; degrees++) {
    gltf_pose tried = gltf_pose_copy(work->body->file, lying);
    body_turn(work->body, &tried, glms_quatv(glm_rad((float)degrees), axis), middle);
    float clearance = clearance_of(work, &tried) - 0.02F * fabsf((float)degrees);
    gltf_pose_free(&tried);
    if (clearance <= highest) continue;
    highest = clearance;
    best = glm_rad((float)degrees);
  }
  return best;
}

static void tilt_to_rest(leg_work *work, take *fall) {
  vec3s lying = back_of(work->body, last_of(fall));
  if (fabsf(lying.z) > 0.7F) return;
  vec3s axis = glms_vec3_normalize(glms_vec3_cross(UPWARDS, lying));
  float tilt = find_resting_tilt(work, last_of(fall), axis);
  for (int i = 0; i < fall->count; i++) {
    gltf_pose *pose = &fall->poses[i];
    float share = glm_smoothstep(0, 1, (1 - back_of(work->body, pose).z) / (1 - lying.z));
    body_turn(work->body, pose, glms_quatv(share * tilt, axis), body_middle(work->body, pose));
  }
}

// No pose goes further than `depth` into the floor, and the last one lies on it, near the origin.
static void settle(leg_work *work, take *fall, float depth) {
  vec3s away = glms_vec3_sub(body_middle(work->body, last_of(fall)), work->middle);
  float far = hypotf(away.x, away.y), allowed = FURTHEST * work->body->height;
  vec3s back = glms_vec3_scale(away, far > allowed ? allowed / far - 1 : 0);
  back.z = -fmaxf(clearance_of(work, last_of(fall)), 0);
  for (int i = 0; i < fall->count; i++) {
    vec3s shift = glms_vec3_scale(back, glm_smoothstep(0, 0.8F, take_phase(fall, i)));
    shift.z = fmaxf(shift.z, -depth - clearance_of(work, &fall->poses[i]));
    body_move(work->body, &fall->poses[i], shift);
  }
}

// ---- From a clip -------------------------------------------------------------------------------

// The phase at which a take leaves the pose at one of its ends. `step` leads away from that end.
static float find_stir(leg_work *work, const take *fall, int end, int step) {
  int pose = end;
  while (pose + step >= 0 && pose + step < fall->count &&
         body_points_distance(work->points, &fall->poses[end], &fall->poses[pose + step]) <
             STILL * work->body->height)
    pose += step;
  return take_phase(fall, pose);
}

static take fall_from_clip(leg_work *work, const clip_role *role, clip_cut cut) {
  take fall = clips_take(work->clips, &cut);
  float start = find_stir(work, &fall, 0, 1), end = find_stir(work, &fall, fall.count - 1, -1);
  take_free(&fall);
  clips_trim(work->clips, role, &cut, fminf(start, end) * cut.end, end * cut.end);
  fall = clips_take(work->clips, &cut);
  if (cut.is_lent || clearance_of(work, last_of(&fall)) < -SUNK * work->body->height)
    tilt_to_rest(work, &fall);
  settle(work, &fall, SUNK * work->body->height);
  return fall;
}

// ---- Made --------------------------------------------------------------------------------------

// A corpse's pose, but upright. `way` is 1 if it is to lie on its face, and -1 on its back.
static gltf_pose sprawl(leg_work *work, float way) {
  const rig *body = work->body;
  gltf_pose pose = gltf_pose_copy(body->file, &work->at_ease);
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    float out = side_sign(side), raised = side == SIDE_LEFT ? 0.5F * way : -0.9F;
    const rig_limb *leg = &body->legs[side];
    limb_swing(body->file, &pose, &body->arms[side], (vec3s){{0.15F * way, out, raised}});
    limb_swing(body->file, &pose, leg, (vec3s){{0.05F * way, 0.2F * out + 0.08F, -1}});
    limb_turn(body->file, &pose, leg, glms_quatv(0.5F * out, UPWARDS));
    if (leg->end != NO_NODE)
      node_turn(body->file, &pose, leg->end, glms_quatv(way > 0 ? 0.9F : 0.4F, LEFTWARDS));
  }
  if (body->head != NO_NODE) node_turn(body->file, &pose, body->head, glms_quatv(0.6F, UPWARDS));
  return pose;
}

// The knees give and the back bends, and then it topples faster and faster, and bounces a little.
static void pose_fall(leg_work *work, const gltf_pose *corpse, float way, float phase,
                      gltf_pose *pose) {
  const rig *body = work->body;
  float fallen = fminf(phase / IMPACT, 1), buckled = sinf(GLM_PIf * fallen);
  hips_shift(work, pose, glms_vec3_scale(UPWARDS, -0.7F * buckled * crouch_drop(work, pose)));
  node_turn(body->file, pose, body->spine[0], glms_quatv(0.35F * buckled, LEFTWARDS));
  gltf_pose_blend(body->file, pose, corpse, glm_smoothstep(0.2F, 0.95F, phase));

  float bounce = 0.06F * sinf(GLM_PIf * fmaxf(phase - IMPACT, 0) / (1 - IMPACT));
  float pitch = way * (GLM_PI_2f * powf(fallen, 2.5F) - bounce);
  body_turn(body, pose, glms_quatv(pitch, LEFTWARDS), body_middle(body, pose));
  body_move(body, pose, glms_vec3_scale(FORWARDS, way * STAGGER * body->height * fallen * fallen));
}

static take made_fall(leg_work *work, float way) {
  take fall = take_create(work->body, FALL_SECONDS, false);
  gltf_pose corpse = sprawl(work, way);
  for (int i = 0; i < fall.count; i++) {
    gltf_pose_blend(work->body->file, &fall.poses[i], &work->standing, 1);
    pose_fall(work, &corpse, way, take_phase(&fall, i), &fall.poses[i]);
  }
  gltf_pose_free(&corpse);
  tilt_to_rest(work, &fall);
  for (int i = 0; i < fall.count; i++) {
    float clearance = clearance_of(work, &fall.poses[i]);
    body_move(work->body, &fall.poses[i], glms_vec3_scale(UPWARDS, -clearance));
  }
  return fall;
}

static take spun_fall(leg_work *work, const take *from) {
  take fall = take_copy(from);
  for (int i = 0; i < fall.count; i++) {
    float angle = SPIN * glm_smoothstep(0, 0.7F, take_phase(&fall, i));
    body_turn(work->body, &fall.poses[i], glms_quatv(angle, UPWARDS), work->middle);
  }
  return fall;
}

// From the crouch, it joins a standing fall where that has come as low.
static take crouched_fall(leg_work *work, const take *from) {
  float hips = body_middle(work->body, &work->crouched).z;
  int join = 0;
  while (join < from->count * 2 / 3 && body_middle(work->body, &from->poses[join]).z > hips) join++;
  float start = take_phase(from, join), lead = 0.3F, rest = (1 - start) * from->seconds;
  take fall = take_create(work->body, lead + rest, false);
  for (int i = 0; i < fall.count; i++) {
    float time = take_phase(&fall, i) * fall.seconds;
    take_pose(from, glm_lerp(start, 1, glm_smoothstep(0, 1, take_phase(&fall, i))), &fall.poses[i]);
    gltf_pose_blend(work->body->file, &fall.poses[i], &work->crouched,
                    1 - glm_smoothstep(0, fminf(1.5F * lead, fall.seconds), time));
  }
  settle(work, &fall, SUNK * work->body->height);
  return fall;
}

// ---- All four ----------------------------------------------------------------------------------

// The second falls the other way from the first.
static take missing_fall(leg_work *work, const take *falls, int number) {
  if (number == 0) return made_fall(work, -1);
  if (number == 1) return made_fall(work, back_of(work->body, last_of(falls)).x > 0 ? -1 : 1);
  return spun_fall(work, falls);
}

void deaths_add(leg_work *work) {
  take falls[DEATH_COUNT];
  clip_cut used[DEATH_COUNT], cut;
  int used_count = 0;
  for (int i = 0; i < DEATH_COUNT; i++) {
    const clip_role *role = &ROLE_DEATHS[i];
    bool found =
        clips_choose_except(work->clips, role, (clip_filter){used, used_count, false}, &cut);
    if (found) used[used_count++] = cut;
    falls[i] = found ? fall_from_clip(work, role, cut) : missing_fall(work, falls, i);
    leg_work_add(work, role->name, take_thin(&falls[i], work->points, MOVE_WHOLE, MOST_POSES));
  }
  const clip_role *role = &ROLE_DEATH_CROUCH;
  take low = clips_choose(work->clips, role, &cut) ? fall_from_clip(work, role, cut)
                                                   : crouched_fall(work, falls);
  leg_work_add(work, role->name, take_thin(&low, work->points, MOVE_WHOLE, MOST_CROUCHED_POSES));
  take_free(&low);
  for (int i = 0; i < DEATH_COUNT; i++) take_free(&falls[i]);
}
