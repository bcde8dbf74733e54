#include "puppet_skeleton.h"

#include <math.h>

enum { IDLE, WALK, RUN, JUMP, CROUCH, AIM, SHOOT, DEATH };

const puppet_clip puppet_clips[PUPPET_CLIPS] = {{"Idle", 1},     {"Walk", 1},        {"Run", 0.6F},
                                                {"Jump", 0.6F},  {"Crouch_Idle", 1}, {"Aim", 0.5F},
                                                {"Shoot", 0.3F}, {"Death", 1}};

static const float ankle_height = 0.09F;

float puppet_random(unsigned *seed) {
  *seed = *seed * 747796405U + 2891336453U;
  unsigned mixed = ((*seed >> ((*seed >> 28) + 4)) ^ *seed) * 277803737U;
  return (float)((mixed ^ (mixed >> 22)) >> 8) / (1 << 24);
}

puppet_style puppet_style_of(unsigned seed) {
  puppet_style style = {.axes_seed = seed};
  if (seed == 0) return style;
  style.names = (puppet_names)(puppet_random(&seed) * 4);
  style.quarter_turns = (int)(puppet_random(&seed) * 4);
  style.arm_droop = 40 * floorf(puppet_random(&seed) * 3);
  style.elbow_bend = 20 * floorf(puppet_random(&seed) * 3);
  style.leg_stretch = puppet_random(&seed) * 0.5F - 0.3F;
  style.extra_spine = (int)(puppet_random(&seed) * 4);
  bool *switches[] = {&style.z_up,        &style.centimetres,  &style.mirrored_root,
                      &style.rest_lies,   &style.collar_bones, &style.fingers,
                      &style.twist_bones, &style.ik_bones,     &style.tail,
                      &style.wings,       &style.cape,         &style.loose_feet,
                      &style.flat,        &style.gun,          &style.loose_hands};
  for (size_t i = 0; i < sizeof switches / sizeof *switches; i++)
    *switches[i] = puppet_random(&seed) < 0.35F;
  return style;
}

// ---- Bones -------------------------------------------------------------------------------------

// Adds a bone that starts where its parent ends.
static int extend(puppet_skeleton *self, int parent, const char *name, const char *mixamo_name,
                  vec3s by, float radius) {
  const puppet_bone *above = &self->bones[parent];
  self->bones[self->count] = (puppet_bone){
      name,  mixamo_name, above->side, parent, false, above->tail, glms_vec3_add(above->tail, by),
      radius};
  return self->count++;
}

static void start_at(puppet_skeleton *self, int bone, int side, vec3s head) {
  puppet_bone *moved = &self->bones[bone];
  moved->tail = glms_vec3_add(head, glms_vec3_sub(moved->tail, moved->head));
  moved->head = head;
  moved->side = side;
}

// Adds a limb's bone, in two halves if the style has twist bones, and returns its last.
static int extend_limb(puppet_skeleton *self, int parent, int role, const char *const names[2],
                       vec3s by, float radius) {
  if (self->style.twist_bones) by = glms_vec3_scale(by, 0.5F);
  int bone = self->roles.nodes[role] = extend(self, parent, names[0], names[1], by, radius);
  return self->style.twist_bones ? extend(self, bone, "twist", "Roll", by, radius) : bone;
}

// Moves the bones from `first` on, so that the first starts at `head`.
static void shift_to(puppet_skeleton *self, int first, int side, vec3s head) {
  vec3s by = glms_vec3_sub(head, self->bones[first].head);
  for (int i = first; i < self->count; i++)
    start_at(self, i, side, glms_vec3_add(self->bones[i].head, by));
}

static float leg_length(const puppet_style *style) {
  return 0.84F * (1 + style->leg_stretch);
}

static void add_leg(puppet_skeleton *self, int limb, int side) {
  int *roles = self->roles.nodes, first = self->count;
  vec3s half = {{0, 0, -leg_length(&self->style) / 2}};
  int thigh = extend_limb(self, roles[ROLE_HIPS], limb_role(limb, LIMB_UPPER),
                          (const char *[]){"thigh", "UpLeg"}, half, 0.07F);
  int shin = extend_limb(self, thigh, limb_role(limb, LIMB_LOWER), (const char *[]){"shin", "Leg"},
                         half, 0.055F);
  int foot = extend(self, shin, "foot", "Foot", (vec3s){{0.13F, 0, -0.05F}}, 0.04F);
  extend(self, foot, "toe", "ToeBase", (vec3s){{0.07F, 0, 0}}, 0.04F);
  shift_to(self, first, side, (vec3s){{0, 0.1F * (float)side, ankle_height - 2 * half.z}});
  roles[limb_role(limb, LIMB_END)] = foot;
  self->bones[first].loose = self->style.flat;
  self->bones[foot].loose = self->style.loose_feet;
  if (!self->style.ik_bones) return;
  start_at(self, extend(self, 0, "foot_ik", "FootIK", half, 0), side, self->bones[foot].head);
  start_at(self, extend(self, 0, "knee_pole", "KneePole", half, 0), side,
           (vec3s){{0.5F, 0.1F * (float)side, 0.5F}});
}

static void add_arm(puppet_skeleton *self, int limb, int side) {
  int *roles = self->roles.nodes, parent = roles[ROLE_CHEST];
  vec3s out = {{0, (float)side, 0}};
  float high = self->bones[parent].tail.z - 0.05F;
  if (self->style.collar_bones) {
    parent = extend(self, parent, "shoulder", "Shoulder", glms_vec3_scale(out, 0.15F), 0.04F);
    start_at(self, parent, side, (vec3s){{0, 0.04F * out.y, high}});
    self->bones[parent].loose = self->style.flat;
  }
  int first = self->count;
  int upper =
      extend_limb(self, parent, limb_role(limb, LIMB_UPPER), (const char *[]){"upper_arm", "Arm"},
                  glms_vec3_scale(out, 0.29F), 0.045F);
  int lower =
      extend_limb(self, upper, limb_role(limb, LIMB_LOWER), (const char *[]){"forearm", "ForeArm"},
                  glms_vec3_scale(out, 0.26F), 0.04F);
  int hand = extend(self, lower, "hand", "Hand",
                    glms_vec3_scale(out, self->style.fingers ? 0.09F : 0.16F), 0.035F);
  for (int i = 0; self->style.fingers && i < 2; i++) {
    int finger = extend(self, hand, i ? "ring" : "index", i ? "HandRing1" : "HandIndex1",
                        glms_vec3_scale(out, 0.045F), 0.012F);
    start_at(self, finger, side,
             glms_vec3_add(self->bones[hand].tail, (vec3s){{i ? -0.02F : 0.02F, 0, 0}}));
    extend(self, finger, i ? "ring2" : "index2", i ? "HandRing2" : "HandIndex2",
           glms_vec3_scale(out, 0.04F), 0.012F);
  }
  shift_to(self, first, side, (vec3s){{0, 0.19F * out.y, high}});
  roles[limb_role(limb, LIMB_END)] = hand;
  self->bones[hand].loose = self->style.loose_hands;
  self->bones[first].loose = self->style.flat;
}

// Three bones in a row, from behind the middle of another.
static void add_appendage(puppet_skeleton *self, int parent, const char *name, int side, vec3s by) {
  const puppet_bone *base = &self->bones[parent];
  vec3s head = glms_vec3_add(glms_vec3_center(base->head, base->tail),
                             (vec3s){{-0.15F, 0.06F * (float)side, 0}});
  int first = self->count;
  for (int i = 0; i < 3; i++) parent = extend(self, parent, name, name, by, 0.04F);
  shift_to(self, first, side, head);
}

static void add_trunk(puppet_skeleton *self) {
  static const char *const names[][2] = {{"spine", "Spine"},
                                         {"spine1", "Spine1"},
                                         {"spine2", "Spine2"},
                                         {"spine3", "Spine3"},
                                         {"spine4", "Spine4"}};
  int *roles = self->roles.nodes, count = 2 + self->style.extra_spine;
  int bone = roles[ROLE_HIPS] = extend(self, 0, "hips", "Hips", (vec3s){{0, 0, 0.16F}}, 0.14F);
  start_at(self, bone, 0, (vec3s){{0, 0, ankle_height + leg_length(&self->style) - 0.04F}});
  roles[ROLE_WAIST] = self->count;
  for (int i = 0; i < count; i++)
    bone =
        extend(self, bone, names[i][0], names[i][1], (vec3s){{0, 0, 0.44F / (float)count}}, 0.14F);
  roles[ROLE_CHEST] = bone;
  roles[ROLE_NECK] = extend(self, bone, "neck", "Neck", (vec3s){{0, 0, 0.08F}}, 0.05F);
  roles[ROLE_HEAD] = extend(self, roles[ROLE_NECK], "head", "Head", (vec3s){{0, 0, 0.23F}}, 0.11F);
}

void puppet_skeleton_make(puppet_skeleton *self, puppet_style style) {
  *self =
      (puppet_skeleton){.style = style, .bones = {{"root", "Root", .parent = NO_NODE}}, .count = 1};
  add_trunk(self);
  int hips = self->roles.nodes[ROLE_HIPS], chest = self->roles.nodes[ROLE_CHEST];
  if (style.tail) add_appendage(self, hips, "tail", 0, (vec3s){{-0.15F, 0, -0.2F}});
  for (int i = 0; i < 2; i++) {
    // Which side comes first in the file tells nothing.
    int limb = (i + (int)(style.axes_seed % 2)) % 2, side = limb == SIDE_LEFT ? 1 : -1;
    float out = (float)side;
    if (style.wings) add_appendage(self, chest, "wing", side, (vec3s){{-0.08F, 0.3F * out, 0.12F}});
    if (style.cape) add_appendage(self, chest, "cape", side, (vec3s){{-0.03F, 0.02F * out, -0.3F}});
    add_arm(self, FIRST_ARM + limb, side);
    add_leg(self, FIRST_LEG + limb, side);
  }
}

// ---- Poses -------------------------------------------------------------------------------------

// In degrees. Pitches are forward for the trunk, and a limb's swing is forward too.
typedef struct posture {
  float fall, lean;
  float droop[2], arm_swing[2], elbow[2];
  float leg_swing[2], knee[2];
  float lift; // of the lower ankle, in metres
} posture;

static posture stride(float share, float swing) {
  posture pose = {.lean = swing / 4, .droop = {78, 78}, .elbow = {2 * swing, 2 * swing}};
  for (int side = 0; side < 2; side++) {
    float phase = (2 * share + (float)side) * GLM_PIf;
    pose.leg_swing[side] = swing * sinf(phase);
    pose.arm_swing[side] = -pose.leg_swing[side];
    pose.knee[side] = 5 + 2 * swing * fmaxf(0, cosf(phase));
  }
  return pose;
}

static posture posture_in(const puppet_style *style, int clip, float share) {
  float wave = sinf(share * GLM_PIf), kick = clip == SHOOT ? 15 * wave * (1 - share) : 0;
  posture pose = {.lean = 2 * wave * wave, .droop = {78, 78}, .elbow = {12, 12}, .knee = {4, 4}};
  switch (clip) {
  case PUPPET_REST:
    return (posture){.fall = style->rest_lies ? -90 : 0,
                     .droop = {style->arm_droop, style->arm_droop},
                     .elbow = {style->elbow_bend, style->elbow_bend}};
  case WALK:
    return stride(share, 22);
  case RUN:
    return stride(share, 42);
  case JUMP:
    return (posture){
        0,          10, {50, 50}, {0}, {30, 30}, {50 * wave, 20 * wave}, {70 * wave, 60 * wave},
        0.3F * wave};
  case CROUCH:
    return (posture){0, 25 + pose.lean, {78, 78}, {20, 20}, {50, 50}, {80, 80}, {125, 125}, 0};
  case AIM:
  case SHOOT:
    return (posture){0, 0, {78, 90}, {0, 80 + kick}, {12, 10 + kick}, {0}, {4, 4}, 0};
  case DEATH:
    pose.fall = -90 * glm_smoothstep(0, 0.8F, share);
    pose.lift = -pose.fall / 90 * 0.05F;
    return pose;
  default:
    return pose;
  }
}

static versors about_left(float degrees) {
  return glms_quatv(glm_rad(degrees), (vec3s){{0, 1, 0}});
}

static void turn_bones(const puppet_skeleton *self, const posture *pose, versors *turns) {
  const int *roles = self->roles.nodes;
  for (int i = 0; i < self->count; i++) turns[i] = glms_quat_identity();
  turns[roles[ROLE_HIPS]] = about_left(pose->fall);
  for (int i = roles[ROLE_WAIST]; i <= roles[ROLE_CHEST]; i++)
    turns[i] = about_left(pose->lean / (float)(2 + self->style.extra_spine));
  for (int side = 0; side < 2; side++) {
    const int *arm = &roles[limb_role(FIRST_ARM + side, 0)];
    const int *leg = &roles[limb_role(FIRST_LEG + side, 0)];
    float inward = side == SIDE_LEFT ? -1 : 1;
    turns[arm[LIMB_UPPER]] =
        glms_quat_mul(about_left(-pose->arm_swing[side]),
                      glms_quatv(glm_rad(pose->droop[side]), (vec3s){{inward, 0, 0}}));
    turns[arm[LIMB_LOWER]] = glms_quatv(glm_rad(pose->elbow[side]), (vec3s){{0, 0, inward}});
    if (self->style.still_arms)
      turns[arm[LIMB_UPPER]] = turns[arm[LIMB_LOWER]] = glms_quat_identity();
    turns[leg[LIMB_UPPER]] = about_left(-pose->leg_swing[side]);
    turns[leg[LIMB_LOWER]] = about_left(pose->knee[side]);
    turns[leg[LIMB_END]] = about_left(pose->leg_swing[side] - pose->knee[side]);
  }
}

void puppet_skeleton_pose(const puppet_skeleton *self, int clip, float share, mat4s *moves) {
  posture pose = posture_in(&self->style, clip, share);
  versors turns[PUPPET_MOST_BONES];
  turn_bones(self, &pose, turns);
  moves[0] = glms_mat4_identity();
  for (int i = 1; i < self->count; i++)
    moves[i] = glms_quat_rotate_at(moves[self->bones[i].parent], turns[i], self->bones[i].head);

  float lowest = INFINITY;
  for (int side = 0; side < 2; side++) {
    int foot = self->roles.nodes[limb_role(FIRST_LEG + side, LIMB_END)];
    lowest = fminf(lowest, glms_mat4_mulv3(moves[foot], self->bones[foot].head, 1).z);
  }
  for (int i = 1; i < self->count; i++) moves[i].m32 += ankle_height + pose.lift - lowest;
}
