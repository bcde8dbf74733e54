#include "split/grip.h"

#include "base/memory.h"
#include "split/quake2_poses.h"

// A larger weapon is sampled, which keeps the search quick.
enum { MOST_TRIANGLES = 256, LANDMARKS = 6 };

static const float speck_size = 0.04F, touching = 0.06F; // as shares of the height

// A sample of the living poses. The gestures swing the weapon about, which tells a hand from a hip
// that it rests on; but they are few, as one may put it down.
static const int held_poses[] = {
    CLASSIC_STAND,      CLASSIC_STAND + 20, CLASSIC_RUN,           CLASSIC_RUN + 3,
    CLASSIC_ATTACK + 1, CLASSIC_ATTACK + 3, CLASSIC_ATTACK + 5,    CLASSIC_PAIN1 + 1,
    CLASSIC_JUMP + 1,   CLASSIC_CROUCH,     CLASSIC_CROUCH_ATTACK, CLASSIC_CROUCH_ATTACK + 3,
    CLASSIC_FLIP + 6,   CLASSIC_TAUNT + 5,  CLASSIC_TAUNT + 11,    CLASSIC_POINT + 6};

bool grip_is_visible(const anatomy *biped, const welded_mesh *weapon) {
  const vec3s *points = welded_pose(weapon, CLASSIC_ATTACK + 1);
  float area = 0;
  for (int t = 0; t < weapon->triangle_count; t++) {
    vec3s corner = points[welded_corner(weapon, t, 0)];
    vec3s u = glms_vec3_sub(points[welded_corner(weapon, t, 1)], corner);
    vec3s v = glms_vec3_sub(points[welded_corner(weapon, t, 2)], corner);
    area += glms_vec3_norm(glms_vec3_cross(u, v)) / 2;
  }
  return area > glm_pow2(speck_size * biped->height);
}

static float squared_distance_to_edge(vec3s place, vec3s from, vec3s to) {
  vec3s edge = glms_vec3_sub(to, from), lever = glms_vec3_sub(place, from);
  float along = glm_clamp_zo(glms_vec3_dot(lever, edge) / (glms_vec3_norm2(edge) + FLT_MIN));
  return glms_vec3_distance2(lever, glms_vec3_scale(edge, along));
}

float grip_gap(const welded_mesh *weapon, int pose, vec3s place) {
  const vec3s *points = welded_pose(weapon, pose);
  float least = INFINITY;
  for (int t = 0; t < weapon->triangle_count; t += 1 + weapon->triangle_count / MOST_TRIANGLES) {
    for (int k = 0; k < 3; k++) {
      vec3s from = points[welded_corner(weapon, t, k)],
            to = points[welded_corner(weapon, t, k + 1)];
      least = glm_min(least, squared_distance_to_edge(place, from, to));
    }
  }
  return sqrtf(least);
}

bool grip_is_in_mid_air(const anatomy *biped, const welded_mesh *weapon, int pose) {
  float near = touching * biped->height;
  for (int i = 0; i < weapon->point_count; i++) {
    if (welded_pose(weapon, pose)[i].z < biped->sole + near) return false;
  }
  for (int i = 0; i < biped->body->point_count; i++) {
    if (grip_gap(weapon, pose, welded_pose(biped->body, pose)[i]) < near) return false;
  }
  return true;
}

// How much a point's distances from some of the weapon's differ from those in `pose`, on average.
static float measure_drift(const welded_mesh *body, int point, const welded_mesh *weapon,
                           int pose) {
  float sum = 0;
  for (int k = 0; k < LANDMARKS; k++) {
    int mark = k * weapon->point_count / LANDMARKS;
    float held =
        glms_vec3_distance(welded_pose(body, pose)[point], welded_pose(weapon, pose)[mark]);
    for (int i = 0; i < COUNT_OF(held_poses); i++) {
      sum += fabsf(held - glms_vec3_distance(welded_pose(body, held_poses[i])[point],
                                             welded_pose(weapon, held_poses[i])[mark]));
    }
  }
  return sum / (float)(LANDMARKS * COUNT_OF(held_poses));
}

static float mean_gap(const welded_mesh *body, int point, const welded_mesh *weapon) {
  float sum = 0;
  for (int i = 0; i < COUNT_OF(held_poses); i++)
    sum += grip_gap(weapon, held_poses[i], welded_pose(body, held_poses[i])[point]);
  return sum / COUNT_OF(held_poses);
}

// The hips and the belly do not turn with the view, so a stock that rests on them is no grip.
static float handicap_of(const anatomy *biped, int point) {
  bool is_low = biped->in_part[BODY_LEGS][point] || biped->from_waist[point] < biped->belly;
  return is_low ? 1.5F : 1;
}

int grip_find_holder(const anatomy *biped, const welded_mesh *weapon, int pose) {
  const float drift_cost = 2; // against a gap's 1
  const welded_mesh *body = biped->body;
  int holder = 0;
  float least = INFINITY;
  for (int i = 0; i < body->point_count; i++) {
    float handicap = handicap_of(biped, i), limit = least / handicap;
    float cost = drift_cost * measure_drift(body, i, weapon, pose);
    if (cost < limit) cost += grip_gap(weapon, pose, welded_pose(body, pose)[i]);
    if (cost < limit) cost += mean_gap(body, i, weapon);
    if (cost < limit) holder = i, least = handicap * cost;
  }
  return holder;
}
