#include "split/seam.h"

#include "base/memory.h"
#include "split/min_cut.h"
#include "split/quake2_poses.h"

#include <stdlib.h>

enum { STEPS_IN_SIZE = 10000, TOUCH_COST = 1, UNCUTTABLE = 100 * STEPS_IN_SIZE };

// One side of a triangle.
typedef struct edge {
  int low, high; // its points, by number
  int triangle;
} edge;

typedef struct cutter {
  const welded_mesh *shape;
  const seam_plan *plan;
  edge *edges; // sorted, so that the triangles of one edge lie together
  int edge_count;
  cut_link *links; // between triangles
  int link_count;
} cutter;

static int compare_edges(const void *first, const void *second) {
  const edge *a = first, *b = second;
  if (a->low != b->low) return a->low - b->low;
  return a->high != b->high ? a->high - b->high : a->triangle - b->triangle;
}

static bool same_edge(const edge *a, const edge *b) {
  return a->low == b->low && a->high == b->high;
}

static void list_edges(cutter *c) {
  c->edges = allocate((size_t)c->shape->triangle_count, 3 * sizeof *c->edges);
  for (int t = 0; t < c->shape->triangle_count; t++) {
    for (int k = 0; k < 3; k++) {
      int a = welded_corner(c->shape, t, k), b = welded_corner(c->shape, t, k + 1);
      if (a != b) c->edges[c->edge_count++] = a < b ? (edge){a, b, t} : (edge){b, a, t};
    }
  }
  qsort(c->edges, (size_t)c->edge_count, sizeof *c->edges, compare_edges);
}

// ---- Costs -------------------------------------------------------------------------------------

static void add_link(cutter *c, int a, int b, int cost) {
  c->links = grow_array(c->links, c->link_count, sizeof *c->links);
  c->links[c->link_count++] = (cut_link){a, b, cost};
}

static int cost_of(const cutter *c, const edge *e) {
  const seam_plan *plan = c->plan;
  const vec3s *rest = welded_pose(c->shape, CLASSIC_STAND);
  vec3s a = rest[e->low], b = rest[e->high];
  float length = glms_vec3_distance(a, b) + plan->rise_cost * fabsf(a.z - b.z);
  float height = fmaxf((a.z + b.z) / 2 - plan->base, 0);
  float cost = length * (1 + plan->height_cost * height) / plan->size;
  return 1 + (int)fminf(cost * STEPS_IN_SIZE, UNCUTTABLE);
}

static void link_across_edges(cutter *c) {
  for (const edge *e = c->edges + 1; e < c->edges + c->edge_count; e++) {
    if (same_edge(e - 1, e)) add_link(c, e[-1].triangle, e->triangle, cost_of(c, e));
  }
}

// Links triangles that share only a point or a bridge, so that a loose piece follows the rest.
static void link_through_points(cutter *c, const surface *graph) {
  int *triangle_at = allocate((size_t)c->shape->point_count, sizeof *triangle_at);
  for (int i = 0; i < 3 * c->shape->triangle_count; i++) {
    triangle_at[welded_corner(c->shape, i / 3, i)] = i / 3;
  }
  for (int i = 0; i < 3 * c->shape->triangle_count; i++) {
    add_link(c, i / 3, triangle_at[welded_corner(c->shape, i / 3, i)], TOUCH_COST);
  }
  for (int i = 0; i < graph->bridge_count; i++) {
    add_link(c, triangle_at[graph->bridges[i].from], triangle_at[graph->bridges[i].to], UNCUTTABLE);
  }
  free(triangle_at);
}

// ---- Cutting -----------------------------------------------------------------------------------

static bool lies_in(const welded_mesh *shape, int triangle, const bool *region) {
  return region[welded_corner(shape, triangle, 0)] && region[welded_corner(shape, triangle, 1)] &&
         region[welded_corner(shape, triangle, 2)];
}

static bool *choose_sides(const cutter *c) {
  int count = c->shape->triangle_count;
  cut_side *sides = allocate((size_t)count, sizeof *sides);
  for (int t = 0; t < count; t++) {
    bool kept = c->plan->kept_below && c->plan->kept_below[t];
    if (lies_in(c->shape, t, c->plan->above)) sides[t] = CUT_FAR;
    if (kept || lies_in(c->shape, t, c->plan->below)) sides[t] = CUT_NEAR;
  }
  min_cut(sides, count, c->links, c->link_count);
  bool *below = allocate((size_t)count, sizeof *below);
  for (int t = 0; t < count; t++) below[t] = sides[t] == CUT_NEAR;
  free(sides);
  return below;
}

// Moves the edges between the sides to the front, each once. Returns how many there are.
static int gather_cut_edges(cutter *c, const bool *below) {
  int count = 0;
  for (int i = 1; i < c->edge_count; i++) {
    edge before = c->edges[i - 1], e = c->edges[i];
    if (!same_edge(&before, &e) || below[before.triangle] == below[e.triangle]) continue;
    if (count == 0 || !same_edge(&c->edges[count - 1], &e)) c->edges[count++] = e;
  }
  return count;
}

// Takes out an edge that ends at `point`. Returns its other end, or -1 if there is none.
static int take_edge_from(edge *edges, int *count, int point) {
  for (int i = 0; i < *count; i++) {
    edge e = edges[i];
    if (e.low != point && e.high != point) continue;
    edges[i] = edges[--*count];
    return e.low == point ? e.high : e.low;
  }
  return -1;
}

// Moves one chain of edges from `edges` to `ring`. Returns whether it is a closed loop.
static bool trace_run(edge *edges, int *count, point_set *ring) {
  int start = edges[0].low, at = start;
  do {
    point_set_add(ring, at);
    at = take_edge_from(edges, count, at);
  } while (at >= 0 && at != start);
  return at == start;
}

seam seam_cut(const surface *graph, const seam_plan *plan) {
  cutter c = {.shape = graph->shape, .plan = plan};
  list_edges(&c);
  link_across_edges(&c);
  link_through_points(&c, graph);
  seam result = {.below = choose_sides(&c)};
  int left = gather_cut_edges(&c, result.below);
  result.is_loop = left > 0 && trace_run(c.edges, &left, &result.ring) && left == 0;
  while (left > 0) trace_run(c.edges, &left, &result.ring);
  free(c.edges);
  free(c.links);
  return result;
}

void seam_free(seam *self) {
  free(self->below);
  free(self->ring.points);
}

bool seam_has_edge(const seam *self, int a, int b) {
  for (int i = 0; i < self->ring.count; i++) {
    int here = self->ring.points[i], next = self->ring.points[(i + 1) % self->ring.count];
    if ((here == a && next == b) || (here == b && next == a)) return true;
  }
  return false;
}
