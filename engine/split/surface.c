#include "split/surface.h"

#include "base/memory.h"
#include "split/classic.h"

#include <stdlib.h>

enum { MOST_PIECES = 512 };

static float edge_length(const surface *self, int a, int b) {
  const vec3s *rest = model_pose(self->shape, CLASSIC_STAND);
  return glms_vec3_distance(rest[a], rest[b]);
}

static void join(surface *self, int a, int b) {
  const group *known = &self->neighbours[a];
  for (int i = 0; i < known->count; i++) {
    if (known->points[i] == b) return;
  }
  if (a == b) return;
  group_add(&self->neighbours[a], b);
  group_add(&self->neighbours[b], a);
}

// ---- Bridges -----------------------------------------------------------------------------------

// What a loose point would best be tied to: the joined point that it strays least far from.
typedef struct mooring {
  bool joined;
  int partner;
  float slack; // the square of their greatest distance
} mooring;

static void offer_partner(const model *shape, mooring *best, int point, int partner) {
  float slack = 0;
  for (int pose = 0; pose < CLASSIC_LIVING_POSES && slack < best->slack; pose++) {
    const vec3s *points = model_pose(shape, pose);
    slack = glm_max(slack, glms_vec3_distance2(points[point], points[partner]));
  }
  if (slack < best->slack) *best = (mooring){.partner = partner, .slack = slack};
}

// Marks the piece that `start` is in as joined. Returns the loose point to tie next, or -1.
static int take_in_piece(const surface *self, int start, mooring *moorings) {
  int count = self->shape->point_count, next = -1;
  bool *reached = surface_flood(self, start, NULL);
  group piece = {0};
  for (int i = 0; i < count; i++) {
    if (reached[i] && !moorings[i].joined) group_add(&piece, i);
    moorings[i].joined = reached[i];
  }
  for (int i = 0; i < count; i++) {
    if (reached[i]) continue;
    for (int k = 0; k < piece.count; k++) {
      offer_partner(self->shape, &moorings[i], i, piece.points[k]);
    }
    if (next < 0 || moorings[i].slack < moorings[next].slack) next = i;
  }
  free(piece.points);
  free(reached);
  return next;
}

static void bridge_pieces(surface *self) {
  mooring *moorings = allocate((size_t)self->shape->point_count, sizeof *moorings);
  for (int i = 0; i < self->shape->point_count; i++) moorings[i].slack = INFINITY;
  int loose = take_in_piece(self, 0, moorings);
  while (loose >= 0 && self->bridge_count + 1 < MOST_PIECES) {
    self->bridges = grow_array(self->bridges, self->bridge_count, sizeof *self->bridges);
    self->bridges[self->bridge_count++] = (bridge){loose, moorings[loose].partner};
    join(self, loose, moorings[loose].partner);
    loose = take_in_piece(self, loose, moorings);
  }
  self->connected = loose < 0;
  free(moorings);
}

surface surface_build(const model *shape) {
  surface self = {.shape = shape,
                  .neighbours = allocate((size_t)shape->point_count, sizeof(group))};
  for (int t = 0; t < shape->triangle_count; t++) {
    for (int k = 0; k < 3; k++) {
      join(&self, model_corner(shape, t, k), model_corner(shape, t, k + 1));
    }
  }
  bridge_pieces(&self);
  return self;
}

void surface_free(surface *self) {
  for (int i = 0; self->neighbours && i < self->shape->point_count; i++) {
    free(self->neighbours[i].points);
  }
  free(self->neighbours);
  free(self->bridges);
}

// ---- Walking -----------------------------------------------------------------------------------

bool *surface_flood(const surface *self, int start, const bool *open) {
  bool *reached = allocate((size_t)self->shape->point_count, sizeof *reached);
  group queue = {0};
  group_add(&queue, start);
  reached[start] = true;
  for (int head = 0; head < queue.count; head++) {
    const group *around = &self->neighbours[queue.points[head]];
    for (int i = 0; i < around->count; i++) {
      int next = around->points[i];
      if (reached[next] || (open && !open[next])) continue;
      reached[next] = true;
      group_add(&queue, next);
    }
  }
  free(queue.points);
  return reached;
}

// Returns whether a neighbour offered a shorter way.
static bool shorten(const surface *self, int point, float *distances) {
  float before = distances[point];
  const group *around = &self->neighbours[point];
  for (int i = 0; i < around->count; i++) {
    int via = around->points[i];
    distances[point] = glm_min(distances[point], distances[via] + edge_length(self, point, via));
  }
  return distances[point] < before;
}

float *surface_distances(const surface *self, const group *from) {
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

static float mean_around(const surface *self, int point, const float *values) {
  const group *around = &self->neighbours[point];
  float sum = 0, total = 0;
  for (int i = 0; i < around->count; i++) {
    float weight = 1 / glm_max(edge_length(self, point, around->points[i]), 0.1F);
    sum += weight * values[around->points[i]];
    total += weight;
  }
  return sum / total;
}

void surface_spread(const surface *self, const bool *pinned, float *values) {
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
