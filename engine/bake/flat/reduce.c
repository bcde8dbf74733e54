#include "bake/flat/reduce.h"

#include "bake/flat/fans.h"
#include "bake/flat/repaint.h"
#include "base/memory.h"

#include <meshoptimizer.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_TRIES = 12, SOFTENING_STEP = 3 /* degrees */ };

static const float BEND = 0.35F;          // radians
static const float UNSEEN_ERROR = 0.005F; // of the mesh's size
static const float WORTH_OF_SEAMS = 4;    // keeping them may multiply the error by this

typedef struct reduction {
  const flat_mesh *mesh;
  triangle_list source;
  reduce_limits limits;
  vec3s *positions;
} reduction;

typedef struct outcome {
  triangle_list triangles;
  float error;
  bool fits;
} outcome;

// How many times over the limits some triangles are. At most 1 is within them.
static float excess_of(const reduction *self, triangle_list list) {
  bool *used = allocate((size_t)self->mesh->vertex_count + 1, sizeof *used);
  int vertices = 0, triangles = 0;
  for (int t = 0; t < list.count; t++) {
    triangles += list.items[t].two_sided ? 2 : 1;
    for (int k = 0; k < 3; k++) {
      vertices += !used[list.items[t].vertices[k]];
      used[list.items[t].vertices[k]] = true;
    }
  }
  free(used);
  return fmaxf((float)vertices / fmaxf((float)self->limits.vertices, 0.5F),
               (float)triangles / fmaxf((float)self->limits.triangles, 0.5F));
}

// meshoptimizer knows only shape, and would take the elbow out of a straight arm. So it is shown
// the mesh with every bone bent.
static vec3s *bent_positions(const flat_mesh *mesh) {
  const gltf *file = mesh->file;
  gltf_pose pose = gltf_pose_create(file);
  versors bend = glms_quatv(BEND, (vec3s){{1, 1, 1}});
  for (int i = 0; i < file->node_count; i++) {
    if (file->nodes[i].is_bone)
      pose.joints[i].rotation = glms_quat_mul(pose.joints[i].rotation, bend);
  }
  vec3s *positions = flat_mesh_positions(mesh, &pose);
  gltf_pose_free(&pose);
  return positions;
}

static bool is_locked(const reduction *self, int point) {
  return self->limits.locked && self->limits.locked[point];
}

// Gives corners their points' normals, those that differ least first, until the triangles fit.
// Returns false if they do not even then.
static bool soften_edges(reduction *self) {
  for (int degrees = SOFTENING_STEP;; degrees += SOFTENING_STEP) {
    float cosine = cosf(glm_rad((float)degrees));
    for (int i = 0; i < 3 * self->source.count; i++) {
      int *vertex = &self->source.items[i / 3].vertices[i % 3];
      const flat_vertex *own = &self->mesh->vertices[*vertex];
      if (degrees >= 180 || own->smoothness >= cosine) *vertex = own->point;
    }
    bool fits = excess_of(self, self->source) <= 1;
    if (fits || degrees >= 180) return fits;
  }
}

// ---- Simplifying -------------------------------------------------------------------------------

// The mesh as meshoptimizer takes it. A wedge is a fan as one side of a seam has it.
typedef struct wedge_mesh {
  alike wedges;     // of each corner
  int *corner_of;   // a corner for each wedge
  vec3s *positions; // of the wedges, and then of the pins
  size_t position_count;
} wedge_mesh;

// meshoptimizer joins all that has one position, and cannot simplify what is then tangled. So each
// fan has a position of its own, by the least that a float can differ.
static vec3s *place_fans(const reduction *self, const int *points, alike fans) {
  vec3s *places = allocate((size_t)fans.count, sizeof *places);
  for (int i = 0; i < 3 * self->source.count; i++) places[fans.of[i]] = self->positions[points[i]];
  alike spots = alike_find(places, fans.count, sizeof *places);
  int *last = allocate((size_t)spots.count, sizeof *last); // the latest fan there, plus 1
  for (int i = 0; i < fans.count; i++) {
    int before = last[spots.of[i]] - 1;
    if (before >= 0) places[i].x = nextafterf(places[before].x, INFINITY);
    last[spots.of[i]] = i + 1;
  }
  free(last);
  free(spots.of);
  return places;
}

// meshoptimizer never moves a place that three vertices share, so two more pin a locked point.
static wedge_mesh make_wedges(const reduction *self, bool keep_seams) {
  int corners = 3 * self->source.count, *points = allocate((size_t)corners, sizeof *points);
  for (int i = 0; i < corners; i++) points[i] = self->source.items[i / 3].vertices[i % 3];
  alike fans = fans_find(points, corners);
  vec3s *places = place_fans(self, points, fans);
  SDL_Point *keys = allocate((size_t)corners, sizeof *keys);
  for (int i = 0; i < corners; i++) {
    keys[i] = (SDL_Point){fans.of[i], keep_seams ? self->source.items[i / 3].texcoords[i % 3] : 0};
  }
  wedge_mesh made = {.wedges = alike_find(keys, corners, sizeof *keys)};
  made.position_count = (size_t)made.wedges.count;
  made.corner_of = allocate(made.position_count, sizeof(int));
  made.positions = allocate(3 * made.position_count, sizeof(vec3s));
  for (int i = 0; i < corners; i++) made.corner_of[made.wedges.of[i]] = i;
  for (int i = 0; i < made.wedges.count; i++) {
    made.positions[i] = places[fans.of[made.corner_of[i]]];
    for (int pin = 0; pin < 2 && is_locked(self, points[made.corner_of[i]]); pin++) {
      made.positions[made.position_count++] = made.positions[i];
    }
  }
  free(keys);
  free(places);
  free(fans.of);
  free(points);
  return made;
}

// Returns how many triangles it gives. Two fans of one point may have met, which leaves no
// triangle.
static int read_triangles(const reduction *self, const wedge_mesh *from, const unsigned *indices,
                          size_t index_count, flat_triangle *triangles) {
  int count = 0;
  for (size_t i = 0; i < index_count; i += 3) {
    flat_triangle *triangle = &triangles[count];
    *triangle = self->source.items[from->corner_of[indices[i]] / 3];
    for (size_t k = 0; k < 3; k++) {
      int corner = from->corner_of[indices[i + k]];
      triangle->vertices[k] = self->source.items[corner / 3].vertices[corner % 3];
      triangle->texcoords[k] = self->source.items[corner / 3].texcoords[corner % 3];
    }
    const int *at = triangle->vertices;
    count += at[0] != at[1] && at[1] != at[2] && at[2] != at[0];
  }
  return count;
}

// meshoptimizer aims at a number of triangles, so that is lowered until the vertices fit too.
static outcome simplify(const reduction *self, bool keep_seams) {
  wedge_mesh from = make_wedges(self, keep_seams);
  size_t corners = 3 * (size_t)self->source.count;
  unsigned *indices = allocate(corners, sizeof *indices);
  outcome got = {{allocate(corners / 3, sizeof(flat_triangle)), self->source.count}, 0, false};
  float excess = excess_of(self, self->source);
  int target = self->source.count;
  for (int i = 0; i < MOST_TRIES && excess > 1 && got.triangles.count <= target + target / 8; i++) {
    target = (int)((float)SDL_min(target, got.triangles.count) / excess * (1 - 0.005F * (float)i));
    size_t kept =
        meshopt_simplify(indices, (unsigned *)from.wedges.of, corners, from.positions->raw,
                         from.position_count, sizeof(vec3s), 3 * (size_t)target, 1, 0, &got.error);
    got.triangles.count = read_triangles(self, &from, indices, kept, got.triangles.items);
    if (!keep_seams) repaint_triangles(self->mesh, self->positions, self->source, got.triangles);
    excess = excess_of(self, got.triangles);
  }
  got.fits = excess <= 1;
  free(indices);
  free(from.wedges.of);
  free(from.corner_of);
  free(from.positions);
  return got;
}

// ---- The last resort ---------------------------------------------------------------------------

typedef struct ranked_triangle {
  bool locked;
  float area;
  int place; // breaks ties, which each C library's qsort would break in its own way
  flat_triangle triangle;
} ranked_triangle;

static int worthier_first(const void *a, const void *b) {
  const ranked_triangle *first = a, *second = b;
  if (first->locked != second->locked) return second->locked - first->locked;
  if (first->area != second->area) return first->area < second->area ? 1 : -1;
  return first->place - second->place;
}

static void sort_by_worth(const reduction *self, triangle_list list) {
  ranked_triangle *ranks = allocate((size_t)list.count, sizeof *ranks);
  for (int t = 0; t < list.count; t++) {
    const int *at = list.items[t].vertices;
    vec3s normal = glms_vec3_cross(glms_vec3_sub(self->positions[at[1]], self->positions[at[0]]),
                                   glms_vec3_sub(self->positions[at[2]], self->positions[at[0]]));
    bool locked = is_locked(self, at[0]) || is_locked(self, at[1]) || is_locked(self, at[2]);
    ranks[t] = (ranked_triangle){locked, fmaxf(glms_vec3_norm(normal), 0), t, list.items[t]};
  }
  qsort(ranks, (size_t)list.count, sizeof *ranks, worthier_first);
  for (int t = 0; t < list.count; t++) list.items[t] = ranks[t].triangle;
  free(ranks);
}

// Returns how many are left.
static int drop_smallest(const reduction *self, triangle_list list) {
  sort_by_worth(self, list);
  int fitting = 0, too_many = list.count;
  while (too_many - fitting > 1) {
    list.count = (fitting + too_many) / 2;
    *(excess_of(self, list) <= 1 ? &fitting : &too_many) = list.count;
  }
  return fitting;
}

static outcome best_outcome(const reduction *self) {
  outcome seamed = simplify(self, true);
  if (seamed.fits && seamed.error <= UNSEEN_ERROR) return seamed;
  outcome seamless = simplify(self, false);
  bool keep_seams =
      seamed.fits && (!seamless.fits || seamed.error <= WORTH_OF_SEAMS * seamless.error);
  free((keep_seams ? seamless : seamed).triangles.items);
  return keep_seams ? seamed : seamless;
}

int reduce_triangles(const flat_mesh *mesh, flat_triangle *triangles, int count,
                     reduce_limits limits) {
  reduction self = {mesh, {triangles, count}, limits, NULL};
  if (excess_of(&self, self.source) <= 1) return count;
  if (soften_edges(&self)) return count;
  self.positions = bent_positions(mesh);
  outcome best = best_outcome(&self);
  count = best.fits ? best.triangles.count : drop_smallest(&self, best.triangles);
  memcpy(triangles, best.triangles.items, (size_t)count * sizeof *triangles);
  free(best.triangles.items);
  free(self.positions);
  return count;
}
