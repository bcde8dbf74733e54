#include "split/body/seam.h"

#include "base/memory.h"
#include "mesh/min_cut.h"
#include "mesh/triangle.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

enum { STEPS_IN_SIZE = 10000 };

// Shares of the size. Parting a triangle from a point costs as an edge of this length would.
static const float touch_cost = 0.002F;
// A seam with less than this length of edges is a joint between loose pieces, whose rims meet.
static const float shortest_girth = 0.2F, rim_depth = 0.05F;
static const float widest_crack = 0.01F, widest_gape = 0.1F;

typedef struct cutter {
  const welded_mesh *shape;
  const seam_plan *plan;
  triangle_side *edges; // sorted, so that the triangles of one edge lie together
  int edge_count;
  cut_link *links; // between triangles
  int link_count;
} cutter;

static void list_edges(cutter *c) {
  c->edges = allocate((size_t)c->shape->triangle_count, 3 * sizeof *c->edges);
  for (int t = 0; t < c->shape->triangle_count; t++) {
    for (int k = 0; k < 3; k++) {
      int a = welded_corner(c->shape, t, k), b = welded_corner(c->shape, t, k + 1);
      if (a != b) c->edges[c->edge_count++] = triangle_side_between(a, b, t);
    }
  }
  triangle_sides_sort(c->edges, c->edge_count);
}

// ---- Costs -------------------------------------------------------------------------------------

// `cost` is a length, as a share of the size.
static void add_link(cutter *c, int a, int b, float cost) {
  c->links = grow_array(c->links, c->link_count, sizeof *c->links);
  c->links[c->link_count++] = (cut_link){a, b, 1 + (int)(fminf(cost, 100) * STEPS_IN_SIZE)};
}

static float cost_of(const cutter *c, const triangle_side *e) {
  const vec3s *rest = welded_pose(c->shape, CLASSIC_STAND);
  vec3s a = rest[e->low], b = rest[e->high];
  return (glms_vec3_distance(a, b) + c->plan->rise_cost * fabsf(a.z - b.z)) / c->plan->size;
}

static void link_across_edges(cutter *c) {
  for (int i = 1; i < c->edge_count; i++) {
    const triangle_side *e = &c->edges[i];
    if (triangle_sides_meet(e - 1, e)) add_link(c, e[-1].triangle, e->triangle, cost_of(c, e));
  }
}

// The graph's nodes are the triangles, then the points, then the two sides themselves.
static int point_node(const cutter *c, int point) {
  return c->shape->triangle_count + point;
}

static int side_node(const cutter *c, bool above) {
  return point_node(c, c->shape->point_count) + above;
}

// Links triangles that share only a point or a bridge, so that a loose piece follows the rest.
static void link_through_points(cutter *c, const surface *graph) {
  bool *bridged = allocate((size_t)c->shape->point_count, sizeof *bridged);
  for (int k = 0; k < graph->bridge_count; k++) {
    const bridge *b = &graph->bridges[k];
    add_link(c, point_node(c, b->from), point_node(c, b->to), c->plan->bridge_cost);
    bridged[b->from] = bridged[b->to] = true;
  }
  for (int i = 0; i < 3 * c->shape->triangle_count; i++) {
    int point = welded_corner(c->shape, i / 3, i);
    add_link(c, i / 3, point_node(c, point),
             bridged[point] ? c->plan->bridge_cost / 2 : touch_cost);
  }
  free(bridged);
}

static void link_to_sides(cutter *c) {
  const seam_plan *plan = c->plan;
  for (int t = 0; plan->leaning && t < c->shape->triangle_count; t++) {
    float leaning = 0;
    for (int k = 0; k < 3; k++) leaning += plan->leaning[welded_corner(c->shape, t, k)] / 3;
    float area = welded_area(c->shape, t) / glm_pow2(plan->size);
    add_link(c, t, side_node(c, leaning > 0), fabsf(leaning) * area);
  }
}

// ---- Cutting -----------------------------------------------------------------------------------

static int corners_in(const welded_mesh *shape, int triangle, const bool *region) {
  if (!region) return 0;
  return region[welded_corner(shape, triangle, 0)] + region[welded_corner(shape, triangle, 1)] +
         region[welded_corner(shape, triangle, 2)];
}

static bool *choose_sides(const cutter *c) {
  int count = c->shape->triangle_count, nodes = side_node(c, true) + 1;
  cut_side *sides = allocate((size_t)nodes, sizeof *sides);
  for (int t = 0; t < count; t++) {
    bool kept = c->plan->kept_below && c->plan->kept_below[t];
    if (corners_in(c->shape, t, c->plan->above) == 3) sides[t] = CUT_FAR;
    if (kept || corners_in(c->shape, t, c->plan->below) == 3) sides[t] = CUT_NEAR;
  }
  sides[side_node(c, false)] = CUT_NEAR;
  sides[side_node(c, true)] = CUT_FAR;
  min_cut(sides, nodes, c->links, c->link_count);
  bool *below = allocate((size_t)count, sizeof *below);
  for (int t = 0; t < count; t++) below[t] = sides[t] == CUT_NEAR;
  free(sides);
  return below;
}

// ---- The ring ----------------------------------------------------------------------------------

enum { IS_BELOW = 1, IS_ABOVE = 2, IS_SHARED = IS_BELOW | IS_ABOVE };

static int *sides_of_points(const welded_mesh *shape, const bool *below) {
  int *sides = allocate((size_t)shape->point_count, sizeof *sides);
  for (int i = 0; i < 3 * shape->triangle_count; i++) {
    sides[welded_corner(shape, i / 3, i)] |= below[i / 3] ? IS_BELOW : IS_ABOVE;
  }
  return sides;
}

static float length_of(const cutter *c, const bool *below) {
  const vec3s *rest = welded_pose(c->shape, CLASSIC_STAND);
  float length = 0;
  for (int i = 1; i < c->edge_count; i++) {
    const triangle_side *e = &c->edges[i];
    if (triangle_sides_meet(e - 1, e) && below[e[-1].triangle] != below[e->triangle])
      length += glms_vec3_distance(rest[e->low], rest[e->high]);
  }
  return length;
}

// How far a point is from a height, in itself or by where it is attached: a share of the size.
static float distance_from(const cutter *c, int point, float height) {
  return fmaxf(fabsf(welded_pose(c->shape, CLASSIC_STAND)[point].z - height),
               fabsf(c->plan->attached_at[point] - height)) /
         c->plan->size;
}

// A bridge may be at one corner of a joint. This marks the rest of its piece's end.
static void mark_rim(const cutter *c, const surface *graph, int end, bool *in_ring) {
  float height = welded_pose(c->shape, CLASSIC_STAND)[end].z;
  for (int i = 0; i < c->shape->point_count; i++) {
    in_ring[i] |=
        graph->piece_of[i] == graph->piece_of[end] && distance_from(c, i, height) < rim_depth;
  }
  in_ring[end] = true;
}

// Marks the points of each side that look like one in pose 0, and never part as a hand and a hip
// do.
static void mark_cracks(const cutter *c, const int *sides, bool *in_ring) {
  const vec3s *rest = welded_pose(c->shape, CLASSIC_STAND);
  float widest2 = glm_pow2(widest_crack * c->plan->size);
  for (int a = 0; a < c->shape->point_count; a++) {
    for (int b = 0; (sides[a] & IS_BELOW) && b < c->shape->point_count; b++) {
      if (!(sides[b] & IS_ABOVE) || glms_vec3_distance2(rest[a], rest[b]) > widest2) continue;
      if (welded_span(c->shape, a, b, INFINITY) < widest_gape * c->plan->size)
        in_ring[a] = in_ring[b] = true;
    }
  }
}

static point_set find_ring(const cutter *c, const surface *graph, const seam *cut) {
  int *sides = sides_of_points(c->shape, cut->below);
  bool *in_ring = allocate((size_t)c->shape->point_count, sizeof *in_ring);
  for (int k = 0; k < graph->bridge_count; k++) {
    const bridge *b = &graph->bridges[k];
    if ((sides[b->from] | sides[b->to]) != IS_SHARED) continue;
    if (!cut->is_joint || (sides[b->from] & sides[b->to])) continue;
    mark_rim(c, graph, b->from, in_ring);
    mark_rim(c, graph, b->to, in_ring);
  }
  for (int i = 0; cut->is_joint && i < c->shape->point_count; i++) {
    if (sides[i] == IS_SHARED) mark_rim(c, graph, i, in_ring);
  }
  mark_cracks(c, sides, in_ring);
  point_set ring = {0};
  for (int i = 0; i < c->shape->point_count; i++) {
    if (in_ring[i] || sides[i] == IS_SHARED) point_set_add(&ring, i);
  }
  free(in_ring);
  free(sides);
  return ring;
}

seam seam_cut(const surface *graph, const seam_plan *plan) {
  cutter c = {.shape = graph->shape, .plan = plan};
  list_edges(&c);
  link_across_edges(&c);
  link_through_points(&c, graph);
  link_to_sides(&c);
  seam result = {.below = choose_sides(&c)};
  result.length = length_of(&c, result.below);
  result.is_joint = result.length < shortest_girth * plan->size;
  result.ring = find_ring(&c, graph, &result);
  free(c.edges);
  free(c.links);
  return result;
}

void seam_free(seam *self) {
  free(self->below);
  free(self->ring.points);
}
