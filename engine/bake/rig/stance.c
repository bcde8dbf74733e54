#include "bake/rig/stance.h"

#include "bake/rig/hints.h"
#include "bake/rig/limbs.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 8, MOST_CLIPS = 64, ENOUGH_CLIPS = 3 };

static const vec3s up = {{0, 0, 1}};

void turn_model(gltf *file, versors turn) {
  file->placement = glms_mat4_mul(glms_quat_mat4(turn), file->placement);
}

static float sample_time(const gltf_clip *clip, int sample) {
  return glm_lerp(clip->start, clip->end, (float)sample / SAMPLES);
}

// From the second limb's root to the first's.
static vec3s span_of(const gltf *file, const gltf_pose *pose, const rig_limb limbs[2]) {
  return glms_vec3_sub(node_position(file, pose, limbs[0].upper),
                       node_position(file, pose, limbs[1].upper));
}

// ---- Facing ------------------------------------------------------------------------------------

// Each of these votes, from -1 to 1, on whether the first leg is the left one.

static float vote_of_names(const build *body, const rig_limb limbs[2]) {
  float vote = 0;
  for (int i = 0; i < 2; i++) {
    unsigned hints = body->nodes[limbs[i].upper].hints;
    vote += (float)(!!(hints & HINT_LEFT) - !!(hints & HINT_RIGHT)) * (i == 0 ? 0.5F : -0.5F);
  }
  return vote;
}

static float vote_of_toes(const build *body, const rig *self, vec3s ahead) {
  float toes = 0;
  for (int i = 0; i < 2; i++) {
    const build_node *foot = &body->nodes[limb_last(&self->legs[i])];
    if (foot->all.area == 0) continue;
    vec3s middle = glms_vec3_center(foot->all.low, foot->all.high);
    toes += glms_vec3_dot(glms_vec3_sub(middle, foot->origin), ahead) / 2;
  }
  return glm_clamp(toes / (0.03F * body->height), -1, 1);
}

// The sine of a knee's bend, about the line from the second hip to the first.
static float knee_bend(const gltf *file, const gltf_pose *pose, const rig *self, int side) {
  const rig_limb *leg = &self->legs[side];
  if (leg->lower == NO_NODE || leg->end == NO_NODE) return 0;
  vec3s knee = node_position(file, pose, leg->lower);
  vec3s thigh = glms_vec3_normalize(glms_vec3_sub(knee, node_position(file, pose, leg->upper)));
  vec3s shin = glms_vec3_normalize(glms_vec3_sub(node_position(file, pose, leg->end), knee));
  return glms_vec3_dot(glms_vec3_cross(thigh, shin),
                       glms_vec3_normalize(span_of(file, pose, self->legs)));
}

static float vote_of_knees(const rig *self) {
  const gltf *file = self->file;
  gltf_pose pose = gltf_pose_create(file);
  float sum = knee_bend(file, &pose, self, 0) + knee_bend(file, &pose, self, 1);
  int count = 2;
  for (int i = 0; i < file->clip_count && i < MOST_CLIPS; i++) {
    for (int sample = 0; sample < SAMPLES; sample++, count += 2) {
      gltf_sample(file, &file->clips[i], sample_time(&file->clips[i], sample), &pose);
      sum += knee_bend(file, &pose, self, 0) + knee_bend(file, &pose, self, 1);
    }
  }
  gltf_pose_free(&pose);
  return glm_clamp(sum / (float)count / 0.3F, -1, 1);
}

// The axis that a direction is nearest to, if it is within an angle of it; else the direction.
static vec3s snapped(vec3s direction, float degrees) {
  for (int i = 0; i < 3; i++) {
    if (fabsf(direction.raw[i]) < cosf(glm_rad(degrees))) continue;
    vec3s axis = glms_vec3_zero();
    axis.raw[i] = copysignf(1, direction.raw[i]);
    return axis;
  }
  return direction;
}

vec3s find_facing(const build *body, const rig *self) {
  gltf_pose rest = gltf_pose_create(self->file);
  vec3s across =
      glms_vec3_add(span_of(self->file, &rest, self->legs), span_of(self->file, &rest, self->arms));
  gltf_pose_free(&rest);
  if (glms_vec3_norm(across) < 0.01F * body->height) {
    across = glms_vec3_sub(body->nodes[self->legs[0].upper].all.centre,
                           body->nodes[self->legs[1].upper].all.centre);
  }
  vec3s ahead = snapped(glms_vec3_normalize(glms_vec3_cross(across, up)), 15);
  float custom = ahead.x; // a glTF is meant to face this way
  float vote = 3 * vote_of_knees(self) + 2 * vote_of_toes(body, self, ahead) + custom +
               0.8F * (vote_of_names(body, self->legs) + vote_of_names(body, self->arms));
  return vote < 0 ? glms_vec3_negate(ahead) : ahead;
}

// ---- Where the clips stand ---------------------------------------------------------------------

// How the body stands at rest, or in a clip.
typedef struct stance {
  const gltf_clip *clip;
  mat3s axes;  // ahead, left and up, each made an axis of the model's if it is near one
  vec3s place; // under the hips, as high as the lowest that a sole comes
  float size;
} stance;

static stance stance_in(const rig *self, const gltf_clip *clip, gltf_pose *pose) {
  const gltf *file = self->file;
  gltf_sample(file, clip, clip ? clip->start : 0, pose);
  stance found = {.clip = clip, .place = limbs_middle(file, pose, self->legs)};
  vec3s spine = glms_vec3_sub(limbs_middle(file, pose, self->arms), found.place);
  vec3s left = glms_vec3_add(span_of(file, pose, self->legs), span_of(file, pose, self->arms));
  found.size = glms_vec3_norm(spine) + glms_vec3_norm(left);
  found.axes.col[1] = snapped(glms_vec3_normalize(left), 30);
  found.axes.col[2] = snapped(glms_vec3_normalize(spine), 40);
  found.axes.col[0] = glms_vec3_cross(found.axes.col[1], found.axes.col[2]);

  float lowest = INFINITY;
  for (int sample = 0; sample < (clip ? SAMPLES : 1); sample++) {
    if (clip) gltf_sample(file, clip, sample_time(clip, sample), pose);
    for (int side = 0; side < 2; side++) {
      vec3s sole = limb_tip(file, pose, &self->legs[side]);
      lowest = fminf(lowest, glms_vec3_dot(sole, found.axes.col[2]));
    }
  }
  float drop = lowest - glms_vec3_dot(found.place, found.axes.col[2]);
  found.place = glms_vec3_add(found.place, glms_vec3_scale(found.axes.col[2], drop));
  return found;
}

static bool faces_alike(const stance *a, const stance *b) {
  return glms_vec3_eqv(a->axes.col[1], b->axes.col[1]) &&
         glms_vec3_eqv(a->axes.col[2], b->axes.col[2]);
}

static bool stands_alike(const stance *a, const stance *b) {
  vec3s gap = glms_vec3_sub(a->place, b->place);
  return faces_alike(a, b) && a->size < 1.5F * b->size && b->size < 1.5F * a->size &&
         fabsf(glms_vec3_dot(gap, a->axes.col[2])) < 0.3F * a->size &&
         glms_vec3_norm(gap) < a->size;
}

// Whether a stance is square to the axes, and which of glTF's customs it keeps: up, then facing.
static int rate_stance(const gltf *file, const stance *found) {
  if (glms_vec3_max(glms_vec3_abs(found->axes.col[0])) != 1 || !(found->size > 0)) return -1;
  mat3s customary = glms_mat4_pick3(file->placement);
  return 2 * (glms_vec3_dot(found->axes.col[2], customary.col[2]) > 0.9F) +
         (glms_vec3_dot(found->axes.col[0], customary.col[0]) > 0.9F);
}

// The stance that most clips have, if few have the rest pose's. A clip or two could be of
// swimming or of a fencer, so they count only if they keep glTF's customs as well as the rest does.
static const stance *stance_of_most(const gltf *file, const stance *rest, const stance *clips,
                                    int count) {
  int at_rest = 0;
  for (int i = 0; i < count; i++) at_rest += stands_alike(&clips[i], rest);
  for (int i = 0; i < count && at_rest * 4 <= count; i++) {
    int alike = 0;
    for (int k = 0; k < count; k++) alike += stands_alike(&clips[i], &clips[k]);
    int least = alike >= ENOUGH_CLIPS ? 0 : SDL_max(0, rate_stance(file, rest));
    if (alike * 2 > count && rate_stance(file, &clips[i]) >= least &&
        !stands_alike(&clips[i], rest))
      return &clips[i];
  }
  return NULL;
}

// Changes only what the clip replaces, so that the clip plays as it did.
static void move_rest(const rig *self, const stance *rest, const stance *wanted, versors turn) {
  gltf *file = self->file;
  gltf_pose pose = gltf_pose_create(file);
  gltf_pose played = gltf_pose_create(file);
  gltf_sample(file, wanted->clip, wanted->clip->start, &played);
  versors rotation = glms_quat_mul(turn, node_rotation(file, &pose, self->hips));
  pose.joints[self->hips].scale = played.joints[self->hips].scale;
  for (int i = file->nodes[self->hips].parent; i != NO_NODE; i = file->nodes[i].parent)
    pose.joints[i] = played.joints[i];
  node_set_rotation(file, &pose, self->hips, rotation);

  vec3s sole = limb_tip(file, &pose, &self->legs[0]);
  vec3s middle = limbs_middle(file, &pose, self->legs);
  vec3s above = glms_quat_rotatev(turn, rest->axes.col[2]);
  float tall = glms_vec3_dot(glms_vec3_sub(middle, sole), above);
  vec3s goal = glms_vec3_add(wanted->place, glms_vec3_scale(above, tall));
  node_move(file, &pose, self->hips, glms_vec3_sub(goal, middle));

  for (int i = 0; i < wanted->clip->channel_count; i++) {
    const gltf_channel *channel = &wanted->clip->channels[i];
    if (channel->path == GLTF_MORPHS) continue;
    gltf_joint *joint = &file->nodes[channel->target].rest;
    const gltf_joint *moved = &pose.joints[channel->target];
    if (channel->path == GLTF_TRANSLATION) joint->translation = moved->translation;
    if (channel->path == GLTF_ROTATION) joint->rotation = moved->rotation;
    if (channel->path == GLTF_SCALE) joint->scale = moved->scale;
  }
  gltf_pose_free(&played);
  gltf_pose_free(&pose);
}

bool follow_clips(const rig *self) {
  gltf *file = self->file;
  gltf_pose pose = gltf_pose_create(file);
  stance rest = stance_in(self, NULL, &pose);
  stance clips[MOST_CLIPS];
  int count = SDL_min(file->clip_count, MOST_CLIPS);
  for (int i = 0; i < count; i++) clips[i] = stance_in(self, &file->clips[i], &pose);
  gltf_pose_free(&pose);

  const stance *wanted = stance_of_most(file, &rest, clips, count);
  if (!wanted) return false;
  versors turn = glms_mat3_quat(wanted->axes);
  move_rest(self, &rest, wanted, turn);
  turn_model(file, glms_quat_conjugate(turn));
  return true;
}
