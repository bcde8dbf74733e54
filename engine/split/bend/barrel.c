#include "split/bend/barrel.h"

#include "base/memory.h"

#include <stdlib.h>

enum { MOST_TRIANGLES = 128, MOST_WEAPONS = 12 }; // that are sampled

// Degrees: how far from +X a barrel may point, and how far from the barrel an edge that runs along
// it may.
static const float widest_miss = 30, spread = 7;
static const float least_support = 0.2F; // as a share of all the votes

// Each edge votes for its own direction by the square of its length. Each weapon has one vote.
typedef struct vote {
  vec3s direction; // forwards
  float weight;
} vote;

typedef struct ballot {
  vote *votes;
  int count;
} ballot;

static void add_votes(ballot *self, const welded_mesh *weapon, int pose) {
  const vec3s *points = welded_pose(weapon, pose);
  int first = self->count;
  float total = FLT_MIN;
  for (int t = 0; t < weapon->triangle_count; t += 1 + weapon->triangle_count / MOST_TRIANGLES) {
    for (int k = 0; k < 3; k++) {
      vec3s edge = glms_vec3_sub(points[welded_corner(weapon, t, k)],
                                 points[welded_corner(weapon, t, k + 1)]);
      vote cast = {glms_vec3_scale_as(edge, copysignf(1, edge.x)), glms_vec3_norm2(edge)};
      total += cast.weight;
      if (cast.direction.x < cosf(glm_rad(widest_miss + spread))) continue;
      self->votes = grow_array(self->votes, self->count, sizeof *self->votes);
      self->votes[self->count++] = cast;
    }
  }
  for (int i = first; i < self->count; i++) self->votes[i].weight /= total;
}

// The sum of the votes near a direction.
static vec3s gather(const ballot *self, vec3s direction) {
  float nearness = cosf(glm_rad(spread));
  vec3s sum = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < self->count; i++) {
    const vote *v = &self->votes[i];
    if (glms_vec3_dot(v->direction, direction) < nearness) continue;
    sum = glms_vec3_muladds(v->direction, v->weight, sum);
  }
  return sum;
}

vec3s barrel_direction(const armoury *held, int pose) {
  int voters = held->count < MOST_WEAPONS ? held->count : MOST_WEAPONS;
  ballot cast = {0};
  for (int i = 0; i < voters; i++) add_votes(&cast, held->weapons[i], pose);
  vec3s best = GLMS_VEC3_ZERO_INIT;
  for (int i = 0; i < cast.count; i++) {
    vec3s sum = gather(&cast, cast.votes[i].direction);
    if (glms_vec3_norm2(sum) > glms_vec3_norm2(best)) best = sum;
  }
  free(cast.votes);
  vec3s direction = glms_vec3_normalize(best);
  bool clear = glms_vec3_norm(best) > least_support * (float)voters;
  return clear && direction.x >= cosf(glm_rad(widest_miss)) ? direction : GLMS_XUP;
}
