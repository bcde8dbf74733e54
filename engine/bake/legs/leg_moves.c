#include "bake/legs/leg_moves.h"

#include "bake/legs/deaths.h"
#include "bake/legs/gaits.h"
#include "bake/legs/roles.h"
#include "bake/rig/limbs.h"

#include <math.h>

enum { MOST_IDLE_POSES = 12, MOST_JUMP_POSES = 8, MOST_LAND_POSES = 10 };

static const float LAND_SECONDS = 0.35F, LONGEST_LAND = 0.5F;

static bool choose_with_knees(leg_work *work, const clip_role *role, clip_cut *cut) {
  return clips_choose_except(work->clips, role, (clip_filter){.lent = has_stiff_legs(work->body)},
                             cut);
}

static take take_of_pose(leg_work *work, const gltf_pose *pose, float seconds) {
  take held = take_create(work->body, seconds, false);
  for (int i = 0; i < held.count; i++) gltf_pose_blend(work->body->file, &held.poses[i], pose, 1);
  return held;
}

// Frees the take. Returns the move's first pose, which the list owns.
static gltf_pose add_take(leg_work *work, const clip_role *role, take *motion, int most_poses) {
  move made = take_thin(motion, work->points, MOVE_LEGS, most_poses);
  take_free(motion);
  leg_work_add(work, role->name, made);
  return made.poses[0];
}

// A clip that ends far from how it began leads into its stance, which is then its last pose.
static take take_stance(leg_work *work, const clip_role *role, clip_cut cut) {
  take motion = clips_take(work->clips, &cut);
  float apart = body_points_distance(work->points, motion.poses, &motion.poses[motion.count - 1]);
  take_free(&motion);
  clips_trim(work->clips, role, &cut, apart > 0.03F * work->body->height ? cut.end : 0, cut.end);
  motion = clips_take(work->clips, &cut);
  take_close(&motion);
  take_ground(work, &motion);
  return motion;
}

static void add_stand(leg_work *work) {
  clip_cut cut;
  take motion = clips_choose(work->clips, &ROLE_STAND, &cut)
                    ? take_stance(work, &ROLE_STAND, cut)
                    : take_of_pose(work, &work->at_ease, 0);
  motion.loops = true;
  work->standing = add_take(work, &ROLE_STAND, &motion, MOST_IDLE_POSES);
}

// Poses the legs at ease with the left foot ahead, and the hips and the feet raised by some units.
static take take_of_step(leg_work *work, float hips, const float feet[2], float ahead) {
  const rig *body = work->body;
  gltf_pose pose = gltf_pose_copy(body->file, &work->at_ease);
  body_move(body, &pose, glms_vec3_scale(UPWARDS, hips));
  for (int side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    const rig_limb *leg = &body->legs[side];
    float length = limb_length(body->file, &work->at_ease, leg), sign = side_sign(side);
    vec3s offset = {{length * ahead * (sign + 0.3F), 0.06F * length * sign, feet[side]}};
    leg_place(work, &pose, side, glms_vec3_add(limb_end(body->file, &work->at_ease, leg), offset));
  }
  take held = take_of_pose(work, &pose, 0);
  gltf_pose_free(&pose);
  return held;
}

static void add_crouch(leg_work *work) {
  clip_cut cut;
  take motion =
      choose_with_knees(work, &ROLE_CROUCH, &cut)
          ? take_stance(work, &ROLE_CROUCH, cut)
          : take_of_step(work, -crouch_drop(work, &work->at_ease), (float[]){0, 0}, 0.16F);
  take_deepen(work, &motion);
  motion.loops = true;
  work->crouched = add_take(work, &ROLE_CROUCH, &motion, MOST_IDLE_POSES);
}

static float feet_clearance(leg_work *work, const gltf_pose *pose) {
  return body_points_clearance(work->points, pose, REGION_LEFT_LEG, REGION_RIGHT_LEG);
}

// The game lifts the player, so a jump is the pose at the top of the clip's, brought back down.
static take take_jump(leg_work *work, clip_cut cut) {
  take motion = clips_take(work->clips, &cut);
  float top = 0, highest = -INFINITY;
  for (int i = 0; i < motion.count; i++) {
    float clearance = feet_clearance(work, &motion.poses[i]);
    if (clearance > highest) top = take_phase(&motion, i) * cut.end;
    highest = fmaxf(highest, clearance);
  }
  take_free(&motion);
  clips_trim(work->clips, &ROLE_JUMP, &cut, top, top);
  motion = clips_take(work->clips, &cut);
  for (gltf_pose *pose = motion.poses; pose < motion.poses + motion.count; pose++) {
    vec3s shift = glms_vec3_sub(work->middle, body_middle(work->body, pose));
    shift.z = fmaxf(shift.z, -feet_clearance(work, pose));
    body_move(work->body, pose, shift);
  }
  motion.loops = clips_loops(work->clips, &cut);
  return motion;
}

static void add_jump(leg_work *work) {
  clip_cut cut;
  float tucked[2] = {0.3F * work->hip_height, 0.15F * work->hip_height};
  take motion = clips_choose(work->clips, &ROLE_JUMP, &cut) ? take_jump(work, cut)
                                                            : take_of_step(work, 0, tucked, 0.25F);
  motion.loops |= motion.seconds == 0;
  add_take(work, &ROLE_JUMP, &motion, MOST_JUMP_POSES);
}

// It starts where the feet touch.
static take take_landing(leg_work *work, clip_cut cut) {
  take motion = clips_take(work->clips, &cut);
  float resting = feet_clearance(work, &motion.poses[motion.count - 1]);
  int touch = 0;
  while (touch < motion.count - 1 &&
         feet_clearance(work, &motion.poses[touch]) > resting + 0.05F * work->hip_height)
    touch++;
  clips_trim(work->clips, &ROLE_LAND, &cut, take_phase(&motion, touch) * cut.end, cut.end);
  take_free(&motion);
  motion = clips_take(work->clips, &cut);
  take_hold_in_place(&motion);
  take_ground(work, &motion);
  motion.seconds = fminf(motion.seconds, LONGEST_LAND);
  return motion;
}

static take made_landing(leg_work *work) {
  take motion = take_of_pose(work, &work->standing, LAND_SECONDS);
  float drop = 0.5F * crouch_drop(work, &work->standing);
  for (int i = 0; i < motion.count; i++) {
    float dip = sinf(GLM_PIf * glm_lerp(0.25F, 1, take_phase(&motion, i)));
    hips_shift(work, &motion.poses[i], glms_vec3_scale(UPWARDS, -drop * dip));
  }
  return motion;
}

// The legs land alone, so that the torso keeps its grip and its aim.
static void add_land(leg_work *work) {
  clip_cut cut;
  take motion =
      choose_with_knees(work, &ROLE_LAND, &cut) ? take_landing(work, cut) : made_landing(work);
  add_take(work, &ROLE_LAND, &motion, MOST_LAND_POSES);
}

bool leg_moves_add(move_list *moves, const rig *body, clip_library *clips, recipe *choices) {
  leg_work work = {
      body, clips_points(clips), clips, choices, moves, .at_ease = gltf_pose_create(body->file)};
  arms_lower(body, &work.at_ease);
  work.middle = body_middle(body, &work.at_ease);
  work.hip_height = fmaxf(work.middle.z - RIG_FLOOR, 0.02F * body->height);
  add_stand(&work);
  add_jump(&work);
  add_land(&work);
  add_crouch(&work);
  gaits_add(&work);
  deaths_add(&work);
  gltf_pose_free(&work.at_ease);
  return !work.failed && !clips_failed(clips);
}
