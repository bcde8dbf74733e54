#include "movement/walk.h"

const float walk_step_height = 18;

static bool is_stopped(const body *self, vec3s from, vec3s to, md25_hit *hit) {
  return props_sweep(self->obstacles, from, to, self->radius, self->height, hit) && !hit->inside;
}

bool walk_fits(const body *self, vec3s at) {
  md25_hit hit;
  return !props_sweep(self->obstacles, at, at, self->radius, self->height, &hit);
}

float walk_upright(const body *self, vec3s from, float to) {
  md25_hit hit;
  vec3s end = {{from.x, from.y, fmaxf(to, 0)}};
  return is_stopped(self, from, end, &hit) ? hit.position[2] : end.z;
}

// What is left of the move is turned along each wall, and a little off it against rounding.
static vec3s slide(const body *self, vec3s at, vec2s move) {
  enum { MOST_WALLS = 4 };
  for (int wall = 0; wall < MOST_WALLS; wall++) {
    vec3s end = {{at.x + move.x, at.y + move.y, at.z}};
    md25_hit hit;
    if (!is_stopped(self, at, end, &hit)) return end;
    at = (vec3s){{hit.position[0], hit.position[1], at.z}};
    vec2s normal = glms_vec2_normalize((vec2s){{hit.normal[0], hit.normal[1]}});
    move = (vec2s){{end.x - at.x, end.y - at.y}};
    move = glms_vec2_muladds(normal, -1.001F * glms_vec2_dot(move, normal), move);
  }
  return at;
}

static float progress(vec3s from, vec3s to, vec2s move) {
  return (to.x - from.x) * move.x + (to.y - from.y) * move.y;
}

vec3s walk_across(const body *self, vec3s from, vec2s move) {
  vec3s level = slide(self, from, move), raised = from;
  raised.z = walk_upright(self, from, from.z + walk_step_height);
  raised = slide(self, raised, move);
  raised.z = walk_upright(self, raised, from.z);
  return progress(from, raised, move) > 1.01F * progress(from, level, move) + 1e-3F ? raised
                                                                                    : level;
}
