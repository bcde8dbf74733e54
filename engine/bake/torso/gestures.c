#include "bake/torso/gestures.h"

#include "base/memory.h"

// Most of these have seven rows, and the torso has 512 poses for Quake 2.
enum { RELOAD_POSES = 10, THROW_POSES = 8, HOLSTER_POSES = 6, WAVE_POSES = 20 };

#define NOT_STANDING "run*|walk*|jog*|sprint*|crouch*|jump*|kneel*|prone|sit*|lie|swim*|death|die"

static const clip_role idle_role = {
    "idle_arms", "standing with empty hands", "idle|idling, stand", NULL,
    NOT_STANDING ", aim*|gun|pistol|rifle|shoot*|melee|sword|spell*|torch|to|up|fall*|hang*"};
static const clip_role reload_role = {"reload", "reloading", "rifle reload*, 2 h reload*, reload*",
                                      NULL, NOT_STANDING};
static const clip_role throw_role = {"throw", "throwing a grenade",
                                     "grenade throw*|toss*, throw*|toss*", NULL,
                                     NOT_STANDING "|left"};
static const clip_role pain_role = {"pain", "flinching from a hit",
                                    "pain|hurt|flinch*, hit|damage* -head, hit", NULL,
                                    NOT_STANDING "|block*|attack*|knock*|melee"};
static const clip_role wave_role = {"wave", "waving", "wave|waving, hello|greet*|salute",
                                    "cheer*|taunt*", NOT_STANDING};

static float phase_of(const move *self, int pose) {
  return (float)pose / (float)(self->count - 1);
}

// `longest` is in seconds. A longer clip is played faster.
static move sample(const upper_body *self, clip_library *clips, const clip_cut *cut, int count,
                   float longest) {
  float seconds = glm_clamp(cut->end - cut->start, 0.2F, longest);
  move made = repeat_pose(self, &self->rest, count, roundf((float)count / seconds));
  for (int i = 0; i < count; i++) {
    gltf_pose_free(&made.poses[i]);
    made.poses[i] = settled_pose(self, clips, cut, phase_of(&made, i));
  }
  return made;
}

gltf_pose gesture_idle(const upper_body *self, clip_library *clips) {
  clip_cut cut;
  if (clips_choose(clips, &idle_role, &cut)) return settled_pose(self, clips, &cut, 0);
  gltf_pose pose = gltf_pose_create(self->file);
  upper_body_lower(self, &pose, self->gun_arm);
  upper_body_lower(self, &pose, self->free_arm);
  return pose;
}

// The gun tips up, while the free hand goes to the belt and back.
static move make_reload(const upper_body *self, const hold *rifle) {
  static const float tipped[RELOAD_POSES] = {0.3F, 0.8F, 1, 1, 1, 1, 1, 1, 0.6F, 0.15F};
  static const float at_belt[RELOAD_POSES] = {0, 0.1F, 0.6F, 1, 1, 0.55F, 0.05F, 0.2F, 0, 0};
  move made = repeat_pose(self, &rifle->pose, RELOAD_POSES, 10);
  for (int i = 0; i < made.count; i++) {
    gltf_pose *pose = &made.poses[i];
    upper_body_nod(self, pose, pitch_turn(12 * tipped[i]));
    vec3s drawn_in = {{-0.12F, 0, -0.2F}};
    aim_move_hands(self, pose, glms_vec3_scale(drawn_in, tipped[i] * self->arm_length));
    if (rifle->gun) aim_gun(self, pose, rifle->gun, -25 * tipped[i], false);
    gltf_pose reaching = gltf_pose_copy(self->file, pose);
    upper_body_reach(self, &reaching, self->free_arm, (vec3s){{0.15F, -0.15F, -0.8F}});
    gltf_pose_blend(self->file, pose, &reaching, at_belt[i]);
    gltf_pose_free(&reaching);
  }
  return made;
}

move gesture_reload(const upper_body *self, clip_library *clips, const hold *rifle) {
  clip_cut cut;
  if (!clips_choose(clips, &reload_role, &cut)) return make_reload(self, rifle);
  clips_trim(clips, &reload_role, &cut, cut.start, cut.end);
  return sample(self, clips, &cut, RELOAD_POSES, 1.5F);
}

static move make_throw(const upper_body *self, const gltf_pose *idle) {
  static const struct {
    vec3s wrist;
    float twist, lean;
  } keys[THROW_POSES] = {{{{0.3F, -0.45F, -0.4F}}, -8, 0},    {{{0.1F, -0.6F, 0.25F}}, -22, -4},
                         {{{-0.3F, -0.55F, 0.45F}}, -35, -8}, {{{0.1F, -0.5F, 0.65F}}, -12, -2},
                         {{{0.82F, -0.2F, 0.42F}}, 15, 7},    {{{0.9F, 0.1F, -0.2F}}, 26, 12},
                         {{{0.6F, 0.05F, -0.7F}}, 16, 7},     {{{0.3F, -0.2F, -0.88F}}, 5, 2}};
  move made = repeat_pose(self, idle, THROW_POSES, 12);
  for (int i = 0; i < made.count; i++) {
    upper_body_twist(self, &made.poses[i], keys[i].twist, keys[i].lean);
    upper_body_reach(self, &made.poses[i], self->gun_arm, keys[i].wrist);
  }
  made.cues[made.cue_count++] = (move_cue){4, "release"};
  return made;
}

// When the hand goes forwards fastest, as a phase of the cut.
static float find_release(const upper_body *self, clip_library *clips, const clip_cut *cut) {
  vec3s path[HAND_PATH_STEPS + 1];
  trace_hand(self, clips, cut, path);
  int best = 1;
  for (int i = 2; i <= HAND_PATH_STEPS; i++)
    if (path[i].x - path[i - 1].x > path[best].x - path[best - 1].x) best = i;
  return (float)best / HAND_PATH_STEPS;
}

move gesture_throw(const upper_body *self, clip_library *clips, const gltf_pose *idle) {
  clip_cut cut;
  if (self->hand == SIDE_LEFT || !clips_choose(clips, &throw_role, &cut))
    return make_throw(self, idle);
  float release = glm_lerp(cut.start, cut.end, find_release(self, clips, &cut));
  clips_trim(clips, &throw_role, &cut, fmaxf(release - 0.45F, cut.start),
             fminf(release + 0.3F, cut.end));
  move made = sample(self, clips, &cut, THROW_POSES, 1.5F);
  int pose = (int)ceilf(find_release(self, clips, &cut) * (THROW_POSES - 1));
  made.cues[made.cue_count++] = (move_cue){pose, "release"};
  return made;
}

move gesture_holster(const upper_body *self, const hold *rifle, const gltf_pose *idle) {
  move made = repeat_pose(self, &rifle->pose, HOLSTER_POSES, 12);
  for (int i = 0; i < made.count; i++)
    gltf_pose_blend(self->file, &made.poses[i], idle, glm_smoothstep(0, 1, phase_of(&made, i)));
  return made;
}

// A flinch lasts only a moment, so a clip that doubles up is toned down.
static void limit_flinch(const upper_body *self, gltf_pose *pose, const gltf_pose *held) {
  int chest = self->body->spine[self->body->spine_count - 1];
  float cosine = fabsf(glms_quat_dot(node_rotation(self->file, pose, chest),
                                     node_rotation(self->file, held, chest)));
  float degrees = glm_deg(2 * acosf(fminf(cosine, 1))), most = 15;
  if (degrees > most) gltf_pose_blend(self->file, pose, held, 1 - most / degrees);
}

// The arms keep their hold, so a clip gives only what its spine and head do at their furthest.
static gltf_pose flinch(const upper_body *self, clip_library *clips, const hold *rifle) {
  gltf_pose pose = gltf_pose_copy(self->file, &rifle->pose);
  clip_cut cut;
  if (!clips_choose(clips, &pain_role, &cut)) {
    upper_body_bend(self, &pose, pitch_turn(-10));
    upper_body_nod(self, &pose, pitch_turn(-10));
    return pose;
  }
  move hit = sample(self, clips, &cut, 16, 1);
  int furthest = 0;
  float most = 0;
  for (int i = 1; i < hit.count; i++) {
    float distance = body_points_distance(clips_points(clips), &hit.poses[0], &hit.poses[i]);
    if (distance > most) furthest = i;
    most = fmaxf(most, distance);
  }
  upper_body_add(self, &pose, &hit.poses[0], &hit.poses[furthest], self->body->spine[0]);
  for (int side = 0; side < 2; side++)
    for (int i = 0; i < self->file->node_count; i++)
      if (node_hangs_from(self->file, i, self->body->arms[side].upper))
        pose.joints[i] = rifle->pose.joints[i];
  limit_flinch(self, &pose, &rifle->pose);
  move_list spent = {0};
  move_list_add(&spent, hit);
  move_list_free(&spent);
  return pose;
}

void gesture_pains(const upper_body *self, clip_library *clips, const hold *rifle, move pains[2]) {
  static const float shares[] = {0.7F, 1, 0.4F};
  gltf_pose hit = flinch(self, clips, rifle);
  for (int side = 0; side < 2; side++) {
    pains[side] = repeat_pose(self, &rifle->pose, COUNT_OF(shares), 10);
    for (int i = 0; i < COUNT_OF(shares); i++) {
      gltf_pose *pose = &pains[side].poses[i];
      gltf_pose_blend(self->file, pose, &hit, shares[i]);
      float twist = (side == SIDE_LEFT ? 16.0F : -16.0F) * shares[i]; // that shoulder goes back
      upper_body_bend(self, pose, glms_quatv(glm_rad(twist), GLMS_ZUP));
    }
  }
  gltf_pose_free(&hit);
}

bool gesture_wave(const upper_body *self, clip_library *clips, move *wave) {
  clip_cut cut;
  if (!clips_choose(clips, &wave_role, &cut)) return false;
  clips_trim(clips, &wave_role, &cut, cut.start, fminf(cut.end, cut.start + 2.5F));
  *wave = sample(self, clips, &cut, WAVE_POSES, FLT_MAX);
  wave->fps = fmaxf(wave->fps, 1);
  return true;
}
