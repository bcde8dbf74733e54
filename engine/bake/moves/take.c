#include "bake/moves/take.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TAKE_RATE = 120, MOST_TAKE_POSES = 241 }; // keys at 24, 30 and 60 Hz all fall on a pose
static const float NEAR_ENOUGH = 0.15F;          // units, rms, on a character of USUAL_HEIGHT
static const float USUAL_HEIGHT = 56;
static const float FASTEST_FPS = 30, STILL_FPS = 10;
static const float CLOSING = 0.25F; // the share of a take over which its end is eased

take take_create(const rig *body, float seconds, bool loops) {
  int count = (int)fminf(fmaxf(roundf(seconds * TAKE_RATE) + 1, 2), MOST_TAKE_POSES);
  take self = {body, allocate((size_t)count, sizeof *self.poses), count, seconds, loops};
  for (int i = 0; i < count; i++) self.poses[i] = gltf_pose_create(body->file);
  return self;
}

take take_copy(const take *from) {
  take self = *from;
  self.poses = allocate((size_t)self.count, sizeof *self.poses);
  for (int i = 0; i < self.count; i++)
    self.poses[i] = gltf_pose_copy(self.body->file, &from->poses[i]);
  return self;
}

void take_free(take *self) {
  for (int i = 0; i < self->count; i++) gltf_pose_free(&self->poses[i]);
  free(self->poses);
  *self = (take){0};
}

float take_phase(const take *self, int pose) {
  return (float)pose / (float)(self->count - 1);
}

void take_pose(const take *self, float phase, gltf_pose *pose) {
  const gltf *file = self->body->file;
  phase = self->loops ? phase - floorf(phase) : phase;
  float place = fminf(fmaxf(phase, 0), 1) * (float)(self->count - 1);
  int before = SDL_min((int)place, self->count - 2);
  const gltf_pose *from = &self->poses[before];
  memcpy(pose->joints, from->joints, (size_t)file->node_count * sizeof *pose->joints);
  memcpy(pose->morph_weights, from->morph_weights, (size_t)file->morph_count * sizeof(float));
  gltf_pose_blend(file, pose, from + 1, place - (float)before);
}

vec3s take_hold_in_place(take *self) {
  vec3s travel = glms_vec3_sub(body_middle(self->body, &self->poses[self->count - 1]),
                               body_middle(self->body, &self->poses[0]));
  travel.z = 0;
  for (int i = 1; i < self->count; i++)
    body_move(self->body, &self->poses[i], glms_vec3_scale(travel, -take_phase(self, i)));
  return travel;
}

// Each joint takes on more and more of the difference between the ends, so it keeps its own motion.
void take_close(take *self) {
  const gltf *file = self->body->file;
  const gltf_pose *first = &self->poses[0], *last = &self->poses[self->count - 1];
  for (int node = 0; node < file->node_count; node++) {
    gltf_joint start = first->joints[node], end = last->joints[node];
    vec3s shift = glms_vec3_sub(start.translation, end.translation);
    versors turn = glms_quat_mul(start.rotation, glms_quat_conjugate(end.rotation));
    for (int i = 1; i < self->count; i++) {
      float share = glm_smoothstep(1 - CLOSING, 1, take_phase(self, i));
      gltf_joint *joint = &self->poses[i].joints[node];
      joint->translation = glms_vec3_muladds(shift, share, joint->translation);
      versors part = glms_quat_nlerp(glms_quat_identity(), turn, share);
      joint->rotation = glms_quat_normalize(glms_quat_mul(part, joint->rotation));
    }
  }
  self->loops = true;
}

static int steps_of(const take *self, int count) {
  return self->loops ? count : SDL_max(count - 1, 1);
}

move take_sample(const take *self, move_half half, int count) {
  float steps = (float)steps_of(self, count);
  bool is_still = count == 1 || self->seconds <= 0;
  move made = {.half = half, .loops = self->loops, .count = count, .rows = 1};
  made.fps =
      is_still ? STILL_FPS : fmaxf(roundf(100 * steps / self->seconds) / 100, MOVE_LEAST_FPS);
  made.poses = allocate((size_t)count, sizeof *made.poses);
  for (int i = 0; i < count; i++) {
    made.poses[i] = gltf_pose_create(self->body->file);
    take_pose(self, (float)i / steps, &made.poses[i]);
  }
  return made;
}

// The paths of the points that count, pose after pose.
typedef struct paths {
  vec3s *points;
  int point_count;
} paths;

static paths trace_paths(const take *self, body_points *points, move_half half) {
  size_t size = (size_t)self->count * (size_t)points->count + 1;
  paths traced = {.points = allocate(size, sizeof(vec3s))};
  int total = 0;
  for (int pose = 0; pose < self->count; pose++) {
    const vec3s *placed = body_points_place(points, &self->poses[pose]);
    for (int i = 0; i < points->count; i++) {
      if (half != MOVE_LEGS || points->regions[i] != REGION_TORSO)
        traced.points[total++] = placed[i];
    }
  }
  traced.point_count = total / self->count;
  return traced;
}

static vec3s point_at(const take *self, const paths *traced, float phase, int point) {
  float place = phase * (float)(self->count - 1);
  int before = SDL_min((int)place, self->count - 2);
  const vec3s *from = &traced->points[before * traced->point_count + point];
  return glms_vec3_lerp(*from, from[traced->point_count], place - (float)before);
}

// The rms distance from the paths to straight lines between `count` poses on them.
static float error_of(const take *self, const paths *traced, int count) {
  enum { EVERY = 4 };
  float steps = (float)steps_of(self, count), sum = 0, total = 0;
  for (int pose = 0; pose < self->count; pose++) {
    float place = take_phase(self, pose) * steps, before = fminf(floorf(place), steps - 1);
    float after = count > 1 ? before + 1 : before;
    for (int i = pose % EVERY; i < traced->point_count; i += EVERY) {
      vec3s blended = glms_vec3_lerp(point_at(self, traced, before / steps, i),
                                     point_at(self, traced, after / steps, i), place - before);
      sum += glms_vec3_distance2(blended, traced->points[pose * traced->point_count + i]);
      total++;
    }
  }
  return sqrtf(sum / fmaxf(total, 1));
}

move take_thin(const take *self, body_points *points, move_half half, int most_poses) {
  paths traced = trace_paths(self, points, half);
  float allowed = NEAR_ENOUGH * self->body->height / USUAL_HEIGHT;
  int count = 1;
  while (count < most_poses && error_of(self, &traced, count) > allowed &&
         (count == 1 || (float)steps_of(self, count) < self->seconds * FASTEST_FPS - 0.01F))
    count++;
  while (count > 1 && count < most_poses &&
         (float)steps_of(self, count) < self->seconds * MOVE_LEAST_FPS)
    count++;
  free(traced.points);
  return take_sample(self, half, count);
}
