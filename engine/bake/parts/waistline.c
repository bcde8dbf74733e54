#include "bake/parts/waistline.h"

#include "base/memory.h"
#include "mesh/min_cut.h"
#include "mesh/triangle.h"

#include <stdlib.h>

// The graph's first two nodes stand for all triangles whose side is settled. The rest are free
// triangles, of which the nearest to the line are enough: the cut's time goes by their square.
enum { BELOW, ABOVE, MOST_NODES = 2000 };

// A share of the height. Moving the line this far from the weights' costs about as much as its
// length.
static const float leeway = 0.08F;
static const float rise_cost = 2; // of each unit that an edge climbs, beyond its length

typedef struct waistline {
  const flat_mesh *mesh;
  const vec3s *rest;
  const float *upper;
  float level, height;
  triangle_side *sides; // sorted, so that the two along one edge are together
  bool *above;
  int *node_of; // for each triangle
  int node_count;
  cut_link *links;
  int link_count;
} waistline;

static triangle_side *list_sides(const flat_mesh *mesh) {
  triangle_side *sides = allocate(3 * (size_t)mesh->triangle_count + 1, sizeof *sides);
  for (int i = 0; i < 3 * mesh->triangle_count; i++) {
    const int *corners = mesh->triangles[i / 3].vertices;
    int a = mesh->vertices[corners[i % 3]].point, b = mesh->vertices[corners[(i + 1) % 3]].point;
    sides[i] = triangle_side_between(a, b, i / 3);
  }
  triangle_sides_sort(sides, 3 * mesh->triangle_count);
  return sides;
}

// From -1, wholly below, to 1.
static float leaning_of(const waistline *self, int triangle) {
  const int *corners = self->mesh->triangles[triangle].vertices;
  return (self->upper[corners[0]] + self->upper[corners[1]] + self->upper[corners[2]]) / 1.5F - 1;
}

static void set_free(waistline *self, int triangle) {
  if (self->node_of[triangle] > ABOVE || self->node_count == MOST_NODES) return;
  if (fabsf(leaning_of(self, triangle)) < 0.98F) self->node_of[triangle] = self->node_count++;
}

// Frees one more row of triangles on each side of the line. Returns whether there were any.
static bool widen(waistline *self) {
  int before = self->node_count;
  for (int i = 0; i + 1 < 3 * self->mesh->triangle_count; i++) {
    if (!triangle_sides_meet(&self->sides[i], &self->sides[i + 1])) continue;
    int a = self->sides[i].triangle, b = self->sides[i + 1].triangle;
    if (self->node_of[a] == self->node_of[b] ||
        SDL_max(self->node_of[a], self->node_of[b]) >= before)
      continue;
    set_free(self, a);
    set_free(self, b);
  }
  return self->node_count > before;
}

// `cost` is in units.
static void add_link(waistline *self, int a, int b, float cost) {
  if (SDL_max(a, b) <= ABOVE) return;
  self->links = grow_array(self->links, self->link_count, sizeof *self->links);
  self->links[self->link_count++] =
      (cut_link){a, b, 1 + (int)(1e5F * fminf(cost / self->height, 100))};
}

static void add_links(waistline *self) {
  const flat_mesh *mesh = self->mesh;
  for (int i = 0; i + 1 < 3 * mesh->triangle_count; i++) {
    const triangle_side *one = &self->sides[i];
    if (!triangle_sides_meet(one, one + 1)) continue;
    vec3s along = glms_vec3_sub(self->rest[one->high], self->rest[one->low]);
    float middle = self->rest[one->low].z + along.z / 2;
    float astray = fabsf(middle - self->level) / (leeway * self->height);
    add_link(self, self->node_of[one[0].triangle], self->node_of[one[1].triangle],
             (glms_vec3_norm(along) + rise_cost * fabsf(along.z)) * (1 + astray));
  }
  for (int t = 0; t < mesh->triangle_count; t++) {
    const int *corners = mesh->triangles[t].vertices;
    vec3s normal =
        triangle_normal(self->rest[corners[0]], self->rest[corners[1]], self->rest[corners[2]]);
    add_link(self, self->node_of[t], self->above[t] ? ABOVE : BELOW,
             glms_vec3_norm(normal) * fabsf(leaning_of(self, t)) / (leeway * self->height));
  }
}

bool *waistline_find(const flat_mesh *mesh, const vec3s *rest, const float *upper, float level,
                     float height) {
  size_t count = (size_t)mesh->triangle_count;
  waistline self = {mesh,
                    rest,
                    upper,
                    level,
                    height,
                    list_sides(mesh),
                    .above = allocate(count, sizeof(bool)),
                    .node_of = allocate(count, sizeof(int)),
                    .node_count = ABOVE + 1};
  for (int t = 0; t < mesh->triangle_count; t++) {
    self.above[t] = leaning_of(&self, t) > 0;
    self.node_of[t] = self.above[t] ? ABOVE : BELOW;
  }
  while (widen(&self)) continue;
  add_links(&self);
  cut_side sides[MOST_NODES] = {[BELOW] = CUT_NEAR, [ABOVE] = CUT_FAR};
  min_cut(sides, self.node_count, self.links, self.link_count);
  for (int t = 0; t < mesh->triangle_count; t++) self.above[t] = sides[self.node_of[t]] == CUT_FAR;
  free(self.sides);
  free(self.node_of);
  free(self.links);
  return self.above;
}
