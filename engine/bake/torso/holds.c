#include "bake/torso/holds.h"

#include "bake/rig/fingers.h"
#include "bake/rig/t_pose.h"
#include "bake/weapons/weapon_shape.h"
#include "base/memory.h"

#define RIFLE "rifle*|shotgun*|smg|machinegun*"
#define PISTOL "pistol*|handgun*|revolver*"
#define AIM "aim|aiming|hold|holding"
#define SHOOT "shoot*|fire|firing|shot"
#define NO_GUN                                                                                     \
  "run*|walk*|jog*|sprint*|strafe*|crouch*|jump*|kneel*|prone|sit*|turn*|reload*|death|die|dying|" \
  "up|down|left|to|spell*|magic*|cast*|melee|punch*|kick*|sword*|bow|arrow|hit|ball|torch"

static const clip_role aim_roles[] = {
    [HOLD_RIFLE] = {"aim", "aiming a rifle",
                    RIFLE " " AIM ", 2 h " AIM ", both " AIM ", aim|aiming -1 -" PISTOL,
                    PISTOL " " AIM ", gun " AIM, NO_GUN ", " SHOOT},
    [HOLD_PISTOL] = {"pistol_aim", "aiming a pistol",
                     PISTOL " " AIM ", 1 h " AIM ", right " AIM ", gun " AIM,
                     "gun point*, " PISTOL " idle", NO_GUN ", " SHOOT}};

static const clip_role shot_roles[] = {
    [HOLD_RIFLE] = {"fire", "firing a rifle",
                    RIFLE " " SHOOT ", 2 h shooting, 2 h " SHOOT ", both " SHOOT
                          ", shoot*|firing|gunplay -1 -right -" PISTOL ", fire -1 -" PISTOL,
                    PISTOL " " SHOOT, NO_GUN},
    [HOLD_PISTOL] = {"pistol_fire", "firing a pistol",
                     PISTOL " " SHOOT ", 1 h shooting, 1 h " SHOOT ", right " SHOOT ", gun " SHOOT,
                     NULL, NO_GUN}};

// How much of the kick each pose of a shot has.
static const float kicks[] = {0.6F, 1, 0.55F, 0.2F, 0};
static const float shot_fps = 20;
static const float kick_length = 0.1F; // in arm's lengths
static const float kick_lean = 3;      // degrees

move repeat_pose(const upper_body *self, const gltf_pose *pose, int count, float fps) {
  move made = {.half = MOVE_TORSO, .fps = fps, .count = count, .rows = 1};
  made.poses = allocate((size_t)count, sizeof *made.poses);
  for (int i = 0; i < count; i++) made.poses[i] = gltf_pose_copy(self->file, pose);
  return made;
}

gltf_pose settled_pose(const upper_body *self, clip_library *clips, const clip_cut *cut,
                       float phase) {
  gltf_pose pose = gltf_pose_create(self->file);
  clips_pose(clips, cut, glm_lerp(cut->start, cut->end, phase), &pose);
  upper_body_settle(self, &pose);
  return pose;
}

void trace_hand(const upper_body *self, clip_library *clips, const clip_cut *cut,
                vec3s path[HAND_PATH_STEPS + 1]) {
  for (int i = 0; i <= HAND_PATH_STEPS; i++) {
    gltf_pose pose = settled_pose(self, clips, cut, (float)i / HAND_PATH_STEPS);
    path[i] = upper_body_gun_hand(self, &pose);
    gltf_pose_free(&pose);
  }
}

static bool is_in_front(const upper_body *self, const gltf_pose *pose, const rig_limb *arm) {
  float ahead = limb_end(self->file, pose, arm).x - node_position(self->file, pose, arm->upper).x;
  return ahead > 0.3F * self->arm_length;
}

// A clip may raise the gun from idle, and lower it again. It aims where the hand is out in front
// and stays longest.
static gltf_pose find_aim(const upper_body *self, clip_library *clips, const clip_cut *cut) {
  vec3s path[HAND_PATH_STEPS + 1];
  trace_hand(self, clips, cut, path);
  float furthest = -FLT_MAX;
  for (int i = 0; i <= HAND_PATH_STEPS; i++) furthest = fmaxf(furthest, path[i].x);

  int best = 0, most = 0;
  for (int i = 0; i <= HAND_PATH_STEPS; i++) {
    if (path[i].x < furthest - 0.15F * self->arm_length) continue;
    int near = 0;
    for (int j = 0; j <= HAND_PATH_STEPS; j++)
      near += glms_vec3_distance(path[i], path[j]) < 0.03F * self->arm_length;
    if (near < most) continue;
    most = near;
    best = i;
  }
  return settled_pose(self, clips, cut, (float)best / HAND_PATH_STEPS);
}

// Short arms on a wide body hold a gun beside it, since they cannot reach in front.
static void reach_past_body(const upper_body *self, gltf_pose *pose, const rig_limb *arm,
                            vec3s place) {
  vec3s box[2];
  int waist = self->body->spine[0];
  bound_flesh(self->body, waist, GLMS_MAT4_IDENTITY, box);
  mat4s to_rest = glms_mat4_mul(node_matrix(self->file, &self->rest, waist),
                                glms_mat4_inv(node_matrix(self->file, pose, waist)));
  float margin = 0.03F * self->body->height;
  for (int step = 0; step < 12; step++) {
    upper_body_reach(self, pose, arm, place);
    vec3s grip = glms_mat4_mulv3(to_rest, limb_tip(self->file, pose, arm), 1);
    if (grip.x > box[1].x || grip.y < box[0].y - margin || grip.y > box[1].y + margin) return;
    place.y -= 0.1F;
  }
}

static void close_hand(const upper_body *self, gltf_pose *pose, body_side side, float degrees) {
  gltf_pose open = t_pose_create(self->body);
  fingers hand = fingers_find(self->body, &open, side);
  fingers_set_curl(&hand, pose, glm_rad(degrees));
  gltf_pose_free(&open);
}

static gltf_pose make_hold(const upper_body *self, hold_kind kind, const weapon *gun) {
  const gltf *file = self->file;
  gltf_pose pose = gltf_pose_create(file);
  bool has_elbow = self->gun_arm->lower != NO_NODE;
  if (kind == HOLD_PISTOL) {
    upper_body_twist(self, &pose, has_elbow ? 15 : 5, 0);
    upper_body_lower(self, &pose, self->free_arm);
    reach_past_body(self, &pose, self->gun_arm, (vec3s){{0.93F, 0.1F, -0.1F}});
  } else if (!has_elbow) {
    reach_past_body(self, &pose, self->gun_arm, (vec3s){{1, 0.15F, -0.1F}});
    reach_past_body(self, &pose, self->free_arm, (vec3s){{1, 0.4F, -0.2F}});
  } else {
    upper_body_twist(self, &pose, -25, 3);
    reach_past_body(self, &pose, self->gun_arm, (vec3s){{0.72F, 0.18F, -0.3F}});
    // The free hand goes under the barrel, just before the other.
    vec3s place = glms_vec3_sub(limb_end(file, &pose, self->gun_arm),
                                node_position(file, &pose, self->free_arm->upper));
    place = glms_vec3_divs(place, fmaxf(self->arm_length, FLT_MIN));
    reach_past_body(self, &pose, self->free_arm,
                    (vec3s){{place.x + 0.25F, fabsf(place.y) - 0.22F, place.z - 0.05F}});
  }
  for (body_side side = 0; side < 2; side++)
    close_hand(self, &pose, side, side == self->hand ? 65 : 45);
  if (gun) aim_gun(self, &pose, gun, 0, true);
  return pose;
}

// A shot starts at the first fast motion after the hand has come to the aim.
static void trim_shot(const upper_body *self, clip_library *clips, hold_kind kind, hold *held) {
  vec3s path[HAND_PATH_STEPS + 1], aimed = upper_body_gun_hand(self, &held->pose);
  trace_hand(self, clips, &held->shot, path);
  float nearest = FLT_MAX, fastest = 0;
  for (int i = 0; i <= HAND_PATH_STEPS; i++)
    nearest = fminf(nearest, glms_vec3_distance(path[i], aimed));
  int start = 0;
  while (start < HAND_PATH_STEPS &&
         glms_vec3_distance(path[start], aimed) > nearest + 0.05F * self->arm_length)
    start++;
  for (int i = start; i < HAND_PATH_STEPS; i++)
    fastest = fmaxf(fastest, glms_vec3_distance(path[i], path[i + 1]));
  while (start < HAND_PATH_STEPS && glms_vec3_distance(path[start], path[start + 1]) < fastest / 3)
    start++;
  float from = glm_lerp(held->shot.start, held->shot.end, (float)start / HAND_PATH_STEPS);
  clips_trim(clips, &shot_roles[kind], &held->shot, from, fminf(from + 0.3F, held->shot.end));
}

// Whether a lender's hold fits. Arms with no elbows cannot bend as its do, and a hold that was made
// for stubby arms leaves long ones with their hands far apart.
static bool suits_arms(const upper_body *self, const gltf_pose *pose) {
  if (self->gun_arm->lower == NO_NODE) return false;
  float apart =
      limb_tip(self->file, pose, self->gun_arm).y - limb_tip(self->file, pose, self->free_arm).y;
  bool are_stubby = self->arm_length < 0.25F * self->body->height;
  return are_stubby || !is_in_front(self, pose, self->free_arm) ||
         fabsf(apart) < 0.6F * self->arm_length;
}

// Gives the clip for a role, and the pose in which it aims. A guess is withdrawn if it does not
// aim, or if it is lent to arms that it does not suit.
static bool choose_aiming(const upper_body *self, clip_library *clips, const clip_role *role,
                          clip_cut *cut, gltf_pose *pose) {
  if (!clips_choose(clips, role, cut)) return false;
  *pose = find_aim(self, clips, cut);
  bool aims = is_in_front(self, pose, self->gun_arm) || is_in_front(self, pose, self->free_arm);
  if (aims && (!cut->is_lent || suits_arms(self, pose))) return true;
  const clip_role chosen_only = {.name = role->name, .about = role->about};
  if (clips_choose(clips, &chosen_only, cut)) return true;
  gltf_pose_free(pose);
  return false;
}

hold hold_find(const upper_body *self, clip_library *clips, hold_kind kind, const weapon *gun) {
  hold found = {.gun = gun};
  clip_cut aim;
  gltf_pose shooting = {0};
  bool has_aim = choose_aiming(self, clips, &aim_roles[kind], &aim, &found.pose);
  found.has_shot = choose_aiming(self, clips, &shot_roles[kind], &found.shot, &shooting);
  if (found.has_shot && (!has_aim || (aim.is_weak && !found.shot.is_weak))) {
    gltf_pose_free(&found.pose);
    found.pose = gltf_pose_copy(self->file, &shooting);
    aim = found.shot;
  }
  gltf_pose_free(&shooting);

  if (!has_aim && !found.has_shot)
    found.pose = make_hold(self, kind, gun);
  else if (gun)
    aim_gun(self, &found.pose, gun, 0, gun->is_made || aim.is_lent);
  if (found.has_shot) trim_shot(self, clips, kind, &found);
  return found;
}

// A clip's motion is added to the hold, and dies away, so that a shot leaves the aim and comes back
// to it. Every shot has a kick too: much of a clip's is the barrel's rise, which aiming takes out,
// since the next shot may leave from any of these poses.
move hold_fire(const upper_body *self, clip_library *clips, const hold *from) {
  int count = COUNT_OF(kicks);
  float seconds = from->has_shot ? from->shot.end - from->shot.start : 0;
  move fire = repeat_pose(self, &from->pose, count,
                          seconds > 0.1F ? roundf((float)count / seconds + 0.49F) : shot_fps);
  for (int i = 0; i < count; i++) {
    gltf_pose *pose = &fire.poses[i];
    float phase = (float)i / (float)(count - 1);
    if (from->has_shot) {
      gltf_pose first = settled_pose(self, clips, &from->shot, 0);
      gltf_pose now = settled_pose(self, clips, &from->shot, phase);
      gltf_pose_blend(self->file, &now, &first, phase * phase * phase);
      upper_body_add(self, pose, &first, &now, self->body->spine[0]);
      gltf_pose_free(&first);
      gltf_pose_free(&now);
    }
    upper_body_bend(self, pose, pitch_turn(-kick_lean * kicks[i]));
    aim_move_hands(self, pose, (vec3s){{-kick_length * kicks[i] * self->arm_length, 0, 0}});
  }
  fire.has_variants = true;
  fire.cues[fire.cue_count++] = (move_cue){0, "shot"};
  return fire;
}
