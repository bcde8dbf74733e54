#include "split/cut/roles.h"

#include "base/memory.h"
#include "split/body/grip.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the height.
static const float foot_height = 0.12F, least_step = 0.15F;
static const float least_gesture = 0.12F, lowest_hand = 0.25F, grip_reach = 0.12F,
                   most_drift = 0.045F, drift_spread = 0.01F;

// The most that a point's height above the sole gets to in some poses if `up` is 1, or the least
// if it is -1.
static float extreme_height(const anatomy *self, int point, int first, int end, float up) {
  float most = -INFINITY;
  for (int pose = first; pose < end; pose++) {
    most = glm_max(most, up * (welded_pose(self->body, pose)[point].z - self->sole));
  }
  return up * most;
}

static float step_of(const welded_mesh *body, int point) {
  float back = INFINITY, front = -INFINITY;
  for (int pose = CLASSIC_RUN; pose < CLASSIC_ATTACK; pose++) {
    back = glm_min(back, welded_pose(body, pose)[point].x);
    front = glm_max(front, welded_pose(body, pose)[point].x);
  }
  return front - back;
}

// A foot stays down as the player stands, fires and waves. In the run it steps, and comes down
// again, as a cape's hem does not.
static bool is_foot(const anatomy *self, int point) {
  float low = foot_height * self->height;
  return extreme_height(self, point, CLASSIC_STAND, CLASSIC_STAND + 1, 1) < low &&
         extreme_height(self, point, CLASSIC_ATTACK, CLASSIC_PAIN1, 1) < low &&
         extreme_height(self, point, CLASSIC_WAVE, CLASSIC_POINT, 1) < low &&
         extreme_height(self, point, CLASSIC_RUN, CLASSIC_ATTACK, -1) < low &&
         step_of(self->body, point) > least_step * self->height;
}

// A hand is raised in a shot or a gesture: it leaves both feet behind, and rises more than the
// head. What stays behind the feet is a tail.
static bool is_hand(const anatomy *self, int point) {
  const vec3s *rest = welded_pose(self->body, CLASSIC_STAND);
  float least = least_gesture * self->height;
  float lowest = fmaxf(self->fork + least / 2, self->sole + lowest_hand * self->height);
  for (int pose = CLASSIC_ATTACK; pose < CLASSIC_CROUCH; pose++) {
    if (pose >= CLASSIC_PAIN1 && pose < CLASSIC_FLIP) continue;
    if (pose >= CLASSIC_TAUNT && pose < CLASSIC_WAVE) continue;
    const vec3s *now = welded_pose(self->body, pose);
    float lift = -INFINITY, heels = INFINITY;
    const int marks[] = {self->feet[0], self->feet[1], self->crown};
    for (int i = 0; i < COUNT_OF(marks); i++) {
      lift = glm_max(lift, fabsf(now[marks[i]].z - rest[marks[i]].z));
      heels = glm_min(heels, glm_min(now[marks[i]].x, rest[marks[i]].x));
    }
    if (lift < least && now[point].z - rest[point].z > least + lift && now[point].x > heels &&
        now[point].z > lowest)
      return true;
  }
  return false;
}

bool *roles_find_grip(const anatomy *self, const welded_mesh *weapon) {
  static const int poses[] = {CLASSIC_STAND,    CLASSIC_RUN,        CLASSIC_RUN + 3,
                              CLASSIC_ATTACK,   CLASSIC_ATTACK + 3, CLASSIC_LAND,
                              CLASSIC_FLIP + 6, CLASSIC_POINT + 6,  CLASSIC_CROUCH_ATTACK};
  static const drift_sample sample = {poses, COUNT_OF(poses), .marks = 4};
  const welded_mesh *body = self->body;
  const int pose = CLASSIC_ATTACK + 1;
  bool *grips = allocate((size_t)body->point_count, sizeof *grips);
  if (!weapon || !grip_is_visible(self, weapon)) return grips;
  float *drifts = allocate((size_t)body->point_count, sizeof *drifts), least = INFINITY;
  for (int i = 0; i < body->point_count; i++) {
    drifts[i] = grip_drift(body, i, weapon, pose, &sample) / self->height;
    grips[i] = drifts[i] < most_drift &&
               grip_gap(weapon, pose, welded_pose(body, pose)[i]) < grip_reach * self->height;
    if (grips[i]) least = fminf(least, drifts[i]);
  }
  for (int i = 0; i < body->point_count; i++) grips[i] &= drifts[i] < least + drift_spread;
  free(drifts);
  return grips;
}

// The cuff of a floating hand rises less than its fingers do.
static void spread_over_loose_hands(anatomy *self) {
  int count = self->body->point_count;
  const int *piece_of = self->graph.piece_of;
  int *votes = allocate((size_t)count, sizeof *votes); // for each piece
  for (int i = 0; i < count; i++) votes[piece_of[i]] += self->roles[i] >= ROLE_HAND ? 2 : -1;
  votes[piece_of[self->crown]] = votes[piece_of[self->feet[0]]] = votes[piece_of[self->feet[1]]] =
      0;
  for (int i = 0; i < count; i++) {
    if (votes[piece_of[i]] > 0 && self->roles[i] == ROLE_NONE) self->roles[i] = ROLE_HAND;
  }
  free(votes);
}

void roles_find(anatomy *self, const bool *grips) {
  self->roles = allocate((size_t)self->body->point_count, sizeof *self->roles);
  for (int i = 0; i < self->body->point_count; i++) {
    if (is_hand(self, i)) self->roles[i] = ROLE_HAND;
    if (is_foot(self, i)) self->roles[i] = ROLE_FOOT;
    if (grips[i]) self->roles[i] = ROLE_GRIP;
  }
  spread_over_loose_hands(self);
}
