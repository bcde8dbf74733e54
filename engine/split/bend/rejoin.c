#include "split/bend/rejoin.h"

#include "base/memory.h"

#include <stdlib.h>

// Shares of the height. Between these gaps, a piece is put back part of the way, so it never jumps.
static const float closed_gap = 0.012F, open_gap = 0.022F;

// A cluster is pieces that are in touch. It has the number of one of them.
typedef struct clusters {
  const anatomy *biped;
  bent_pose *body;
  int *of; // for each point
} clusters;

static void merge(clusters *self, contact pair) {
  int from = self->of[pair.pieces[0]], to = self->of[pair.pieces[1]];
  for (int i = 0; i < self->body->count; i++) {
    if (self->of[i] == from) self->of[i] = to;
  }
}

static bool are_merged(const clusters *self, contact pair) {
  return self->of[pair.pieces[0]] == self->of[pair.pieces[1]];
}

// How hard a cluster is to move: its count of points, or infinite if it has any of the legs or much
// of the waist.
static float inertia_of(const clusters *self, int cluster) {
  const point_set *ring = &self->biped->waist.ring;
  int count = 0, on_ring = 0;
  for (int i = 0; i < self->body->count; i++) {
    if (self->of[i] == cluster && self->biped->in_part[BODY_LEGS][i]) return INFINITY;
    count += self->of[i] == cluster;
  }
  for (int i = 0; i < ring->count; i++) on_ring += self->of[ring->points[i]] == cluster;
  return 4 * on_ring > ring->count ? INFINITY : (float)count;
}

// The legs will be in a pose of their own, so they count only if the pair has no touch above them.
static const bool *skipped_for(const clusters *self, contact pair) {
  const anatomy *biped = self->biped;
  float open = open_gap * biped->height;
  const vec3s *unbent = welded_pose(biped->body, self->body->source);
  touch above =
      contacts_nearest(&biped->graph.touching, pair, unbent, biped->waist.below, open / 2, open);
  return above.gap < open ? biped->waist.below : NULL;
}

// How far a pair has parted, from 0 to 1.
static float parting_of(const clusters *self, contact pair) {
  float closed = closed_gap * self->biped->height, open = open_gap * self->biped->height;
  const contacts *all = &self->biped->graph.touching;
  float gap =
      contacts_nearest(all, pair, self->body->points, skipped_for(self, pair), closed, open).gap;
  return glm_percentc(closed, open, gap);
}

// Brings together the spots that were nearest before the bend, unless the artist had parted them.
static void put_back(clusters *self, contact pair) {
  const anatomy *biped = self->biped;
  int first = self->of[pair.pieces[0]], second = self->of[pair.pieces[1]];
  float inertias[2] = {inertia_of(self, first), inertia_of(self, second)};
  if (isinf(inertias[0]) && isinf(inertias[1])) return;
  float open = open_gap * biped->height;
  const vec3s *unbent = welded_pose(biped->body, self->body->source);
  touch joint =
      contacts_nearest(&biped->graph.touching, pair, unbent, skipped_for(self, pair), 0, open);
  if (joint.gap >= open) return;

  vec3s *points = self->body->points;
  vec3s span = glms_vec3_sub(spot_in(&joint.ends[1], points), spot_in(&joint.ends[0], points));
  float excess = 1 - joint.gap / fmaxf(glms_vec3_norm(span), FLT_MIN);
  vec3s shift = glms_vec3_scale(span, fmaxf(excess, 0) * parting_of(self, pair));
  for (int i = 0; i < self->body->count; i++) {
    if (self->of[i] == first && inertias[0] < inertias[1])
      points[i] = glms_vec3_add(points[i], shift);
    if (self->of[i] == second && inertias[0] >= inertias[1])
      points[i] = glms_vec3_sub(points[i], shift);
  }
  merge(self, pair);
}

void rejoin_pieces(const anatomy *biped, bent_pose *body) {
  const contacts *all = &biped->graph.touching;
  clusters self = {biped, body, allocate((size_t)body->count, sizeof(int))};
  for (int i = 0; i < body->count; i++) self.of[i] = biped->graph.piece_of[i];
  for (int k = 0; k < all->count; k++) {
    const contact *pair = &all->items[k];
    if (!are_merged(&self, *pair) && parting_of(&self, *pair) == 0) merge(&self, *pair);
  }
  for (int n = 0; n < all->count; n++) {
    const contact *pair = &all->items[n];
    if (!are_merged(&self, *pair)) put_back(&self, *pair);
  }
  free(self.of);
}

static bool is_held(const anatomy *biped, int point) {
  return biped->in_part[BODY_LEGS][point] || biped->from_waist[point] == 0;
}

void rejoin_cracks(const anatomy *biped, bent_pose *body) {
  enum { SWEEPS = 4 }; // several points may meet at one place
  const vec3s *unbent = welded_pose(biped->body, body->source);
  for (int i = 0; i < SWEEPS * body->count; i++) {
    int a = i % body->count, b = biped->graph.across_crack[a];
    if (is_held(biped, a) || is_held(biped, b)) continue;
    float gap = glms_vec3_distance(body->points[a], body->points[b]);
    float excess = gap - glms_vec3_distance(unbent[a], unbent[b]);
    if (excess <= 0) continue;
    vec3s pull = glms_vec3_scale(glms_vec3_sub(body->points[b], body->points[a]), excess / gap / 2);
    body->points[a] = glms_vec3_add(body->points[a], pull);
    body->points[b] = glms_vec3_sub(body->points[b], pull);
  }
}
