#include "split/relax.h"

static const float most_stretch = 1.25F; // of an edge's length
static const float least_pull = 0.02F;   // units

// Returns whether it moved either end.
static bool shorten_edge(vec3s *points, const vec3s *unbent, const bool *slack, int a, int b) {
  if (!slack[a] && !slack[b]) return false;
  vec3s edge = glms_vec3_sub(points[b], points[a]);
  float length = glms_vec3_norm(edge);
  float excess = length - most_stretch * glms_vec3_distance(unbent[a], unbent[b]);
  if (excess < least_pull) return false;
  float pull = excess / length / (slack[a] && slack[b] ? 2.0F : 1.0F);
  if (slack[a]) points[a] = glms_vec3_muladds(edge, pull, points[a]);
  if (slack[b]) points[b] = glms_vec3_muladds(edge, -pull, points[b]);
  return true;
}

void relax_stretch(const welded_mesh *shape, const bool *slack, bent_pose *bent) {
  enum { MOST_SWEEPS = 6 };
  const vec3s *unbent = welded_pose(shape, bent->source);
  bool moved = true;
  for (int sweep = 0; moved && sweep < MOST_SWEEPS; sweep++) {
    moved = false;
    for (int t = 0; t < shape->triangle_count; t++) {
      int a = welded_corner(shape, t, 0), b = welded_corner(shape, t, 1);
      int c = welded_corner(shape, t, 2);
      moved |= shorten_edge(bent->points, unbent, slack, a, b);
      moved |= shorten_edge(bent->points, unbent, slack, b, c);
      moved |= shorten_edge(bent->points, unbent, slack, c, a);
    }
  }
}
