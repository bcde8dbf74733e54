#include "split/body/surface.h"

#include "base/memory.h"
#include "split/source/quake2_poses.h"

#include <stdlib.h>

// Shares of the reach of a bridge.
static const float touching_reach = 0.25F, widest_crack = 0.15F;

static float edge_length(const surface *self, int a, int b) {
  const vec3s *rest = welded_pose(self->shape, CLASSIC_STAND);
  return glms_vec3_distance(rest[a], rest[b]);
}

// Returns whether the edge is new.
static bool join(surface *self, int a, int b) {
  if (a == b || point_set_has(&self->neighbours[a], b)) return false;
  point_set_add(&self->neighbours[a], b);
  point_set_add(&self->neighbours[b], a);
  return true;
}

// ---- Bridges -----------------------------------------------------------------------------------

// Where to bridge a point to: the one whose greatest distance from it is least.
typedef struct bridge_site {
  int partner;
  float span;
} bridge_site;

static void offer_partner(const welded_mesh *shape, bridge_site *best, int point, int partner) {
  float span = welded_span(shape, point, partner, best->span);
  if (span < best->span) *best = (bridge_site){partner, span};
}

static void add_bridge(surface *self, int point, bridge_site site) {
  if (!join(self, point, site.partner)) return;
  self->bridges = grow_array(self->bridges, self->bridge_count, sizeof *self->bridges);
  self->bridges[self->bridge_count++] = (bridge){point, site.partner};
}

static void number_pieces(surface *self) {
  int count = self->shape->point_count;
  for (int i = 0; i < count; i++) self->piece_of[i] = -1;
  for (int first = 0; first < count; first++) {
    if (self->piece_of[first] >= 0) continue;
    bool *reached = surface_flood(self, first, NULL);
    for (int i = first; i < count; i++) {
      if (reached[i]) self->piece_of[i] = first;
    }
    free(reached);
  }
}

// Bridges each point to the nearest of another piece, if they stay within `reach` of each other.
static void bridge_contacts(surface *self, float reach) {
  for (int i = 0; i < self->shape->point_count; i++) {
    bridge_site best = {i, reach};
    for (int k = 0; k < self->shape->point_count; k++) {
      if (self->piece_of[k] != self->piece_of[i]) offer_partner(self->shape, &best, i, k);
    }
    add_bridge(self, i, best);
  }
}

static bool are_bridged(const surface *self, contact pair) {
  for (int i = 0; i < self->bridge_count; i++) {
    const bridge *b = &self->bridges[i];
    int from = self->piece_of[b->from], to = self->piece_of[b->to];
    if (from == pair.pieces[0] && to == pair.pieces[1]) return true;
    if (from == pair.pieces[1] && to == pair.pieces[0]) return true;
  }
  return false;
}

// Coarse pieces can pass through each other with no two points near.
static void bridge_crossing(surface *self, contact pair) {
  bridge_site best = {.span = INFINITY};
  int from = 0;
  for (int i = 0; i < self->shape->point_count; i++) {
    float before = best.span;
    for (int k = 0; self->piece_of[i] == pair.pieces[0] && k < self->shape->point_count; k++) {
      if (self->piece_of[k] == pair.pieces[1]) offer_partner(self->shape, &best, i, k);
    }
    if (best.span < before) from = i;
  }
  add_bridge(self, from, best);
}

// Marks all that `start` is connected to as joined. Returns the loose point to bridge next, or -1.
static int mark_joined(const surface *self, int start, bool *joined, bridge_site *sites) {
  int count = self->shape->point_count, next = -1;
  bool *reached = surface_flood(self, start, NULL);
  point_set added = {0};
  for (int i = 0; i < count; i++) {
    if (reached[i] && !joined[i]) point_set_add(&added, i);
    joined[i] = reached[i];
  }
  for (int i = 0; i < count; i++) {
    if (reached[i]) continue;
    for (int k = 0; k < added.count; k++) offer_partner(self->shape, &sites[i], i, added.points[k]);
    if (next < 0 || sites[i].span < sites[next].span) next = i;
  }
  free(added.points);
  free(reached);
  return next;
}

// Prim's method: the shortest bridges that connect what is still loose.
static void bridge_gaps(surface *self) {
  bridge_site *sites = allocate((size_t)self->shape->point_count, sizeof *sites);
  bool *joined = allocate((size_t)self->shape->point_count, sizeof *joined);
  for (int i = 0; i < self->shape->point_count; i++) sites[i].span = INFINITY;
  for (int loose = 0; (loose = mark_joined(self, loose, joined, sites)) >= 0;) {
    add_bridge(self, loose, sites[loose]);
  }
  free(joined);
  free(sites);
}

static void find_cracks(surface *self, float widest) {
  for (int i = 0; i < self->shape->point_count; i++) {
    bridge_site best = {i, widest};
    for (int k = 0; k < i; k++) offer_partner(self->shape, &best, i, k);
    self->across_crack[i] = best.partner;
  }
}

surface surface_build(const welded_mesh *shape, float reach) {
  surface self = {.shape = shape,
                  .neighbours = allocate((size_t)shape->point_count, sizeof(point_set)),
                  .piece_of = allocate((size_t)shape->point_count, sizeof(int))};
  for (int t = 0; t < shape->triangle_count; t++) {
    for (int k = 0; k < 3; k++) {
      join(&self, welded_corner(shape, t, k), welded_corner(shape, t, k + 1));
    }
  }
  number_pieces(&self);
  self.across_crack = allocate((size_t)shape->point_count, sizeof(int));
  find_cracks(&self, widest_crack * reach);
  self.touching = contacts_find(shape, self.piece_of, touching_reach * reach);
  bridge_contacts(&self, reach);
  for (int i = 0; i < self.touching.count; i++) {
    if (!are_bridged(&self, self.touching.items[i])) bridge_crossing(&self, self.touching.items[i]);
  }
  bridge_gaps(&self);
  return self;
}

void surface_free(surface *self) {
  for (int i = 0; self->neighbours && i < self->shape->point_count; i++) {
    free(self->neighbours[i].points);
  }
  free(self->neighbours);
  free(self->piece_of);
  free(self->across_crack);
  contacts_free(&self->touching);
  free(self->bridges);
}

// ---- Walking -----------------------------------------------------------------------------------

bool *surface_flood(const surface *self, int start, const bool *open) {
  bool *reached = allocate((size_t)self->shape->point_count, sizeof *reached);
  point_set queue = {0};
  point_set_add(&queue, start);
  reached[start] = true;
  for (int head = 0; head < queue.count; head++) {
    const point_set *around = &self->neighbours[queue.points[head]];
    for (int i = 0; i < around->count; i++) {
      int next = around->points[i];
      if (reached[next] || (open && !open[next])) continue;
      reached[next] = true;
      point_set_add(&queue, next);
    }
  }
  free(queue.points);
  return reached;
}

// Returns whether a neighbour offered a shorter way.
static bool shorten(const surface *self, int point, float *distances) {
  float before = distances[point];
  const point_set *around = &self->neighbours[point];
  for (int i = 0; i < around->count; i++) {
    int via = around->points[i];
    distances[point] = glm_min(distances[point], distances[via] + edge_length(self, point, via));
  }
  return distances[point] < before;
}

float *surface_distances(const surface *self, const point_set *from) {
  int count = self->shape->point_count;
  float *distances = allocate((size_t)count, sizeof *distances);
  for (int i = 0; i < count; i++) distances[i] = INFINITY;
  for (int i = 0; i < from->count; i++) distances[from->points[i]] = 0;
  for (bool changed = true; changed;) {
    changed = false;
    for (int i = 0; i < count; i++) changed |= shorten(self, i, distances);
  }
  return distances;
}

float *surface_flood_levels(const surface *self, const point_set *from, float up) {
  const vec3s *rest = welded_pose(self->shape, CLASSIC_STAND);
  int count = self->shape->point_count;
  float *levels = allocate((size_t)count, sizeof *levels);
  for (int i = 0; i < count; i++) levels[i] = INFINITY;
  for (int i = 0; i < from->count; i++) levels[from->points[i]] = up * rest[from->points[i]].z;
  for (bool changed = true; changed;) {
    changed = false;
    for (int i = 0; i < count; i++) {
      const point_set *around = &self->neighbours[i];
      for (int k = 0; k < around->count; k++) {
        float level = glm_max(levels[around->points[k]], up * rest[i].z);
        changed |= level < levels[i];
        levels[i] = glm_min(levels[i], level);
      }
    }
  }
  for (int i = 0; i < count; i++) levels[i] *= up;
  return levels;
}

static float mean_around(const surface *self, int point, const float *values) {
  const point_set *around = &self->neighbours[point];
  float sum = 0, total = 0;
  for (int i = 0; i < around->count; i++) {
    float weight = 1 / glm_max(edge_length(self, point, around->points[i]), 0.1F);
    sum += weight * values[around->points[i]];
    total += weight;
  }
  return sum / total;
}

void surface_diffuse(const surface *self, const bool *pinned, float *values) {
  enum { MOST_SWEEPS = 2000 };
  const float overshoot = 1.8F; // settles in far fewer sweeps than 1 would
  float largest_change = 1;
  for (int sweep = 0; sweep < MOST_SWEEPS && largest_change > 1e-5F; sweep++) {
    largest_change = 0;
    for (int i = 0; i < self->shape->point_count; i++) {
      float change = pinned[i] ? 0 : mean_around(self, i, values) - values[i];
      values[i] += overshoot * change;
      largest_change = glm_max(largest_change, fabsf(change));
    }
  }
}
