#include "split/bend/relax.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

static const float least_pull = 0.02F; // units

typedef struct easing {
  vec3s *points;
  const vec3s *unbent, *rest;
  const bool *slack;
  stretch_limit limit;
} easing;

// Returns whether it moved either end.
static bool shorten_edge(const easing *self, int a, int b) {
  const bool *slack = self->slack;
  if (!slack[a] && !slack[b]) return false;
  vec3s *points = self->points, edge = glms_vec3_sub(points[b], points[a]);
  float length = glms_vec3_norm(edge), was = glms_vec3_distance(self->unbent[a], self->unbent[b]);
  float excess = length - glm_max(self->limit.factor * was, was + self->limit.gain);
  if (excess < least_pull) return false;
  excess = glm_min(excess, length - glms_vec3_distance(self->rest[a], self->rest[b]));
  if (excess < least_pull) return false;
  float pull = excess / length / (slack[a] && slack[b] ? 2.0F : 1.0F);
  if (slack[a]) points[a] = glms_vec3_muladds(edge, pull, points[a]);
  if (slack[b]) points[b] = glms_vec3_muladds(edge, -pull, points[b]);
  return true;
}

void relax_stretch(const welded_mesh *shape, const bool *slack, stretch_limit limit,
                   bent_pose *bent) {
  enum { MOST_SWEEPS = 8 };
  const easing work = {bent->points, welded_pose(shape, bent->source),
                       welded_pose(shape, CLASSIC_STAND), slack, limit};
  bool moved = true;
  for (int sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
    moved = false;
    for (int t = 0; t < shape->triangle_count; t++) {
      int a = welded_corner(shape, t, 0), b = welded_corner(shape, t, 1);
      int c = welded_corner(shape, t, 2);
      moved |= shorten_edge(&work, a, b);
      moved |= shorten_edge(&work, b, c);
      moved |= shorten_edge(&work, c, a);
    }
  }
}

void relax_tears(const anatomy *biped, const point_set *holders, bool of_legs, bent_pose *body) {
  const stretch_limit tear = {.factor = 1.4F, .gain = 0.015F * biped->height};
  const vec3s *rest = welded_pose(biped->body, CLASSIC_STAND);
  float shins = glm_lerp(biped->sole, anatomy_waist(biped, CLASSIC_STAND).z, 0.25F);
  bool *slack = allocate((size_t)body->count, sizeof *slack);
  for (int i = 0; i < body->count; i++) {
    bool in_legs = biped->in_part[BODY_LEGS][i];
    slack[i] = biped->from_waist[i] > 0 && (of_legs ? in_legs && rest[i].z > shins : !in_legs);
  }
  for (int i = 0; i < holders->count; i++) slack[holders->points[i]] = false;
  relax_stretch(biped->body, slack, tear, body);
  free(slack);
}
