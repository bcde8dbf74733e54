#include "bake/torso/aiming.h"

#include "bake/weapons/weapon_shape.h"
#include "base/memory.h"

#include <stdlib.h>

enum { GUN_POINTS = 96, DODGE_STEPS = 16 };

static const float steepest = 80;        // degrees: the pitch of the first and last rows
static const float spine_share = 0.45F;  // of the pitch
static const float share_down = 0.75F;   // for the head and arms: any more puts the gun in the legs
static const float widest_wrist = 45;    // degrees that a hand may bend from its forearm
static const float longest_dodge = 0.6F; // in arm's lengths

static mat4s muzzle_of(const upper_body *self, const gltf_pose *pose, const weapon *gun) {
  return glms_mat4_mul(node_matrix(self->file, pose, gun->node), gun->muzzle);
}

static versors turn_to_view(const upper_body *self, const gltf_pose *pose, const weapon *gun,
                            float pitch, bool upright) {
  mat4s muzzle = muzzle_of(self, pose, gun);
  vec3s view = glms_quat_rotatev(pitch_turn(pitch), GLMS_XUP);
  versors swing = turn_between(glms_vec3(muzzle.col[0]), view);
  if (!upright) return swing;
  vec3s top = glms_quat_rotatev(swing, glms_vec3(muzzle.col[2]));
  vec3s up = glms_quat_rotatev(pitch_turn(pitch), GLMS_ZUP);
  float roll = atan2f(glms_vec3_dot(glms_vec3_cross(top, up), view), glms_vec3_dot(top, up));
  return glms_quat_mul(glms_quatv(roll, view), swing);
}

static void ease_wrist(const upper_body *self, gltf_pose *pose) {
  const rig_limb *arm = self->gun_arm;
  gltf_joint bent = pose->joints[arm->end];
  pose->joints[arm->end].rotation = self->rest.joints[arm->end].rotation;
  vec3s wrist = limb_end(self->file, pose, arm);
  vec3s straight = glms_vec3_sub(limb_tip(self->file, pose, arm), wrist);
  pose->joints[arm->end] = bent;
  vec3s hand = glms_vec3_sub(limb_tip(self->file, pose, arm), wrist);
  vec3s axis = glms_vec3_cross(hand, straight);
  float excess =
      atan2f(glms_vec3_norm(axis), glms_vec3_dot(hand, straight)) - glm_rad(widest_wrist);
  if (excess > 0 && glms_vec3_norm(axis) > 1e-6F)
    node_turn(self->file, pose, arm->end, glms_quatv(excess, axis));
}

// Under a node that is scaled unevenly a turn only comes nearer, so there are several.
static void turn_in_hand(const upper_body *self, gltf_pose *pose, const weapon *gun, float pitch,
                         bool upright) {
  pose->joints[gun->node].scale = self->rest.joints[gun->node].scale;
  vec3s pivot = gun->node == limb_last(self->gun_arm) ? node_position(self->file, pose, gun->node)
                                                      : limb_tip(self->file, pose, self->gun_arm);
  for (int pass = 0; pass < 4; pass++)
    node_turn_about(self->file, pose, gun->node, turn_to_view(self, pose, gun, pitch, upright),
                    pivot);
}

void aim_gun(const upper_body *self, gltf_pose *pose, const weapon *gun, float pitch,
             bool upright) {
  int hand = self->gun_arm->end;
  if (hand != NO_NODE) {
    node_turn(self->file, pose, hand, turn_to_view(self, pose, gun, pitch, upright));
    if (gun->node != hand) ease_wrist(self, pose);
  }
  turn_in_hand(self, pose, gun, pitch, upright);
}

static float pitch_of_row(int row, int rows) {
  return glm_lerp(-steepest, steepest, (float)row / (float)(rows - 1));
}

void aim_spares(const upper_body *self, move *aimed, const weapon_list *weapons) {
  for (int w = 1; w < weapons->count; w++) {
    const weapon *spare = &weapons->weapons[w];
    if (!spare->is_aimed || node_hangs_from(self->file, weapons->weapons[0].node, spare->node))
      continue;
    for (int i = 0; i < aimed->rows * aimed->count; i++)
      turn_in_hand(self, &aimed->poses[i], spare, pitch_of_row(i / aimed->count, aimed->rows),
                   false);
  }
}

static bool is_two_handed(const upper_body *self, const gltf_pose *pose) {
  vec3s shoulder = node_position(self->file, pose, self->free_arm->upper);
  vec3s hand = limb_end(self->file, pose, self->free_arm);
  vec3s gun_hand = limb_end(self->file, pose, self->gun_arm);
  return glms_vec3_dot(glms_vec3_sub(hand, shoulder), upper_body_gun_hand(self, pose)) >
             0.15F * self->arm_length * self->arm_length &&
         glms_vec3_distance(hand, gun_hand) < 1.2F * self->arm_length;
}

static void move_hand(const upper_body *self, gltf_pose *pose, const rig_limb *arm, vec3s by) {
  vec3s target = glms_vec3_add(limb_end(self->file, pose, arm), by);
  limb_reach(self->file, pose, arm, target, GLMS_VEC3_ZERO);
  if (arm->lower != NO_NODE) return;
  // An arm with no elbow gives at the shoulder instead.
  vec3s short_by = glms_vec3_sub(target, limb_end(self->file, pose, arm));
  node_move(self->file, pose, arm->upper, glms_vec3_scale(short_by, 0.7F));
}

void aim_move_hands(const upper_body *self, gltf_pose *pose, vec3s by) {
  if (is_two_handed(self, pose)) move_hand(self, pose, self->free_arm, by);
  move_hand(self, pose, self->gun_arm, by);
}

// The arms turn about one axis between the shoulders, which keeps a grip with both hands.
static void raise_arms(const upper_body *self, gltf_pose *pose, versors turn) {
  const rig_limb *arms[] = {self->gun_arm, self->free_arm};
  vec3s pivot = glms_vec3_center(node_position(self->file, pose, arms[0]->upper),
                                 node_position(self->file, pose, arms[1]->upper));
  int count = is_two_handed(self, pose) ? 2 : 1;
  for (int i = 0; i < count; i++) {
    vec3s wrist = glms_vec3_sub(limb_end(self->file, pose, arms[i]), pivot);
    limb_turn(self->file, pose, arms[i], turn);
    if (count == 2 && arms[i]->lower != NO_NODE)
      limb_reach(self->file, pose, arms[i], glms_vec3_add(pivot, glms_quat_rotatev(turn, wrist)),
                 GLMS_VEC3_ZERO);
  }
}

static void follow_view(const upper_body *self, gltf_pose *pose, float pitch, aim_kind kind) {
  upper_body_bend(self, pose, pitch_turn(spine_share * pitch));
  versors further = pitch_turn(((pitch > 0 ? share_down : 1) - spine_share) * pitch);
  upper_body_nod(self, pose, further);
  if (kind != AIM_LOOK) raise_arms(self, pose, further);
}

// What tells whether a gun is in a face.
typedef struct clearance {
  int head;
  mat4s into_head;          // from the head's space to one where the head fills a cube from -1 to 1
  vec3s points[GUN_POINTS]; // of the gun, in its node's space
  int count;
} clearance;

static clearance clearance_for(const upper_body *self, const weapon *gun) {
  clearance made = {.head = self->body->head};
  if (!gun || made.head == NO_NODE) return made;
  vec3s box[2];
  bound_flesh(self->body, made.head, GLMS_MAT4_IDENTITY, box);
  vec3s size = glms_vec3_sub(box[1], box[0]);
  if (glms_vec3_min(size) < 1e-3F) return made;
  mat4s cube = glms_scale(glms_translate_make(glms_vec3_center(box[0], box[1])),
                          glms_vec3_scale(size, 0.5F));
  made.into_head =
      glms_mat4_mul(glms_mat4_inv(cube), node_matrix(self->file, &self->rest, made.head));

  int count;
  vec3s *points = weapon_corners(gun, self->file, &count);
  mat4s into_gun = glms_mat4_inv(node_matrix(self->file, &self->rest, gun->node));
  made.count = SDL_min(count, GUN_POINTS);
  for (int i = 0; i < made.count; i++)
    made.points[i] = glms_mat4_mulv3(into_gun, points[(long long)i * count / made.count], 1);
  free(points);
  return made;
}

// How deep the gun is in the head, taken as a rounded box: 0 outside it, and 1 at its middle.
static float depth_in_head(const upper_body *self, const clearance *parts, const gltf_pose *pose,
                           const weapon *gun) {
  mat4s from_gun = glms_mat4_mul(glms_mat4_inv(node_matrix(self->file, pose, parts->head)),
                                 node_matrix(self->file, pose, gun->node));
  from_gun = glms_mat4_mul(parts->into_head, from_gun);
  float nearest = 1;
  for (int i = 0; i < parts->count; i++) {
    vec3s point = glms_mat4_mulv3(from_gun, parts->points[i], 1);
    nearest =
        fminf(nearest, cbrtf(glms_vec3_dot(glms_vec3_abs(point), glms_vec3_mul(point, point))));
  }
  return 1 - nearest;
}

// The shortest move of the hands, down from the line of sight, that takes the gun out of the head
// or as far out as it will come.
static vec3s dodge_head(const upper_body *self, const clearance *parts, const gltf_pose *pose,
                        const weapon *gun, float pitch) {
  vec3s away = glms_quat_rotatev(pitch_turn(pitch), (vec3s){{0.25F, 0, -1}});
  vec3s best = GLMS_VEC3_ZERO_INIT;
  float least = parts->count ? depth_in_head(self, parts, pose, gun) : 0;
  for (int step = 1; step <= DODGE_STEPS && least > 0; step++) {
    vec3s by =
        glms_vec3_scale_as(away, self->arm_length * longest_dodge * (float)step / DODGE_STEPS);
    gltf_pose tried = gltf_pose_copy(self->file, pose);
    aim_move_hands(self, &tried, by);
    aim_gun(self, &tried, gun, pitch, false);
    float depth = depth_in_head(self, parts, &tried, gun);
    gltf_pose_free(&tried);
    if (depth >= least) continue;
    least = depth;
    best = by;
  }
  return best;
}

void aim_rows(const upper_body *self, move *level, int rows, aim_kind kind, const weapon *gun) {
  clearance parts = clearance_for(self, gun);
  bool lays_gun = gun && kind == AIM_GUN;
  gltf_pose *poses = allocate((size_t)rows * (size_t)level->count, sizeof *poses);
  for (int row = 0; row < rows; row++) {
    float pitch = pitch_of_row(row, rows);
    vec3s dodge = GLMS_VEC3_ZERO_INIT; // one for the row, which keeps the shape of its motion
    for (int i = 0; i < level->count; i++) {
      gltf_pose *pose = &poses[row * level->count + i];
      *pose = gltf_pose_copy(self->file, &level->poses[i]);
      follow_view(self, pose, pitch, kind);
      if (lays_gun) aim_gun(self, pose, gun, pitch, false);
      if (gun && i == 0) dodge = dodge_head(self, &parts, pose, gun, pitch);
      if (glms_vec3_norm2(dodge) > 0) aim_move_hands(self, pose, dodge);
      if (lays_gun) aim_gun(self, pose, gun, pitch, false);
    }
  }
  for (int i = 0; i < level->count; i++) gltf_pose_free(&level->poses[i]);
  free(level->poses);
  level->poses = poses;
  level->rows = rows;
}
