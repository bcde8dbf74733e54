#include "split/body/grip.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

// A larger weapon is sampled, which keeps the search quick.
enum { MOST_TRIANGLES = 256 };

// Shares of the height.
static const float speck_size = 0.04F, touching = 0.06F;
static const float firm = 0.005F; // how little a point drifts if a weapon is fixed to it

// A sample of the living poses. The gestures swing the weapon about, which tells a hand from a hip
// that it rests on; but they are few, as one may put it down.
static const int held_poses[] = {
    CLASSIC_STAND,      CLASSIC_STAND + 20, CLASSIC_RUN,           CLASSIC_RUN + 3,
    CLASSIC_ATTACK + 1, CLASSIC_ATTACK + 3, CLASSIC_ATTACK + 5,    CLASSIC_PAIN1 + 1,
    CLASSIC_JUMP + 1,   CLASSIC_CROUCH,     CLASSIC_CROUCH_ATTACK, CLASSIC_CROUCH_ATTACK + 3,
    CLASSIC_FLIP + 6,   CLASSIC_TAUNT + 5,  CLASSIC_TAUNT + 11,    CLASSIC_POINT + 6};
static const drift_sample held_sample = {held_poses, COUNT_OF(held_poses), .marks = 6};

bool grip_is_visible(const anatomy *biped, const welded_mesh *weapon) {
  float area = 0;
  for (int t = 0; t < weapon->triangle_count; t++)
    area += welded_area_in(weapon, CLASSIC_ATTACK + 1, t);
  return area > glm_pow2(speck_size * biped->height);
}

static vec3s way_from_edge(vec3s place, vec3s from, vec3s to) {
  vec3s edge = glms_vec3_sub(to, from), lever = glms_vec3_sub(place, from);
  float along = glm_clamp_zo(glms_vec3_dot(lever, edge) / (glms_vec3_norm2(edge) + FLT_MIN));
  return glms_vec3_sub(lever, glms_vec3_scale(edge, along));
}

// The shortest way from the weapon's edges to a place.
static vec3s way_from_weapon(const welded_mesh *weapon, int pose, vec3s place) {
  const vec3s *points = welded_pose(weapon, pose);
  vec3s shortest = glms_vec3_sub(place, points[welded_corner(weapon, 0, 0)]);
  for (int t = 0; t < weapon->triangle_count; t += 1 + weapon->triangle_count / MOST_TRIANGLES) {
    for (int k = 0; k < 3; k++) {
      vec3s way = way_from_edge(place, points[welded_corner(weapon, t, k)],
                                points[welded_corner(weapon, t, k + 1)]);
      if (glms_vec3_norm2(way) < glms_vec3_norm2(shortest)) shortest = way;
    }
  }
  return shortest;
}

float grip_gap(const welded_mesh *weapon, int pose, vec3s place) {
  return glms_vec3_norm(way_from_weapon(weapon, pose, place));
}

static float gap_to_body(const welded_mesh *body, const welded_mesh *weapon, int pose) {
  float least = INFINITY;
  for (int i = 0; i < body->point_count; i++)
    least = fminf(least, grip_gap(weapon, pose, welded_pose(body, pose)[i]));
  return least;
}

bool grip_is_in_mid_air(const anatomy *biped, const welded_mesh *weapon, int pose) {
  float near = touching * biped->height;
  for (int i = 0; i < weapon->point_count; i++) {
    if (welded_pose(weapon, pose)[i].z < biped->sole + near) return false;
  }
  return gap_to_body(biped->body, weapon, pose) >= near;
}

float grip_drift(const welded_mesh *body, int point, const welded_mesh *weapon, int pose,
                 const drift_sample *sample) {
  float sum = 0;
  for (int k = 0; k < sample->marks; k++) {
    int mark = k * weapon->point_count / sample->marks;
    float held =
        glms_vec3_distance(welded_pose(body, pose)[point], welded_pose(weapon, pose)[mark]);
    for (int i = 0; i < sample->pose_count; i++) {
      sum += fabsf(held - glms_vec3_distance(welded_pose(body, sample->poses[i])[point],
                                             welded_pose(weapon, sample->poses[i])[mark]));
    }
  }
  return sum / (float)(sample->marks * sample->pose_count);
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
  return is_low ? 3 : 1;
}

int grip_find_holder(const anatomy *biped, const welded_mesh *weapon, int pose) {
  const float drift_cost = 2; // against a gap's 1
  const welded_mesh *body = biped->body;
  int holder = 0;
  float least = INFINITY;
  for (int i = 0; i < body->point_count; i++) {
    float handicap = handicap_of(biped, i), limit = least / handicap;
    float cost = drift_cost * grip_drift(body, i, weapon, pose, &held_sample);
    if (cost < limit) cost += grip_gap(weapon, pose, welded_pose(body, pose)[i]);
    if (cost < limit) cost += mean_gap(body, i, weapon);
    if (cost < limit) holder = i, least = handicap * cost;
  }
  return holder;
}

vec3s grip_pull(const anatomy *biped, const welded_mesh *weapon, int pose, int holder) {
  vec3s way = way_from_weapon(weapon, pose, welded_pose(biped->body, pose)[holder]);
  float gap = glms_vec3_norm(way);
  if (gap <= touching * biped->height) return glms_vec3_zero();
  return glms_vec3_scale(way, 1 - gap_to_body(biped->body, weapon, pose) / gap);
}

void grip_add_mounts(const anatomy *biped, const welded_mesh *weapon, int pose, point_set *mounts) {
  const welded_mesh *body = biped->body;
  for (int i = 0; i < body->point_count; i++) {
    if (grip_drift(body, i, weapon, pose, &held_sample) < firm * biped->height &&
        grip_gap(weapon, pose, welded_pose(body, pose)[i]) < touching * biped->height)
      point_set_add(mounts, i);
  }
}
