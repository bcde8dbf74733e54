#include "bake/flat/backs.h"

#include "bake/flat/fans.h"
#include "base/memory.h"
#include "mesh/triangle.h"

#include <stdlib.h>

// Of a shell's area. Narrower holes are taken to be plugged, as a sleeve is by its wrist.
static const float WIDE_HOLES = 0.08F;

typedef struct shell {
  float area, holes, volume; // twice, twice and six times their size
  bool twisted;              // two neighbours face opposite ways
} shell;

typedef struct shells {
  const int *corners;
  const vec3s *positions;
  int corner_count, point_count;
  int *forest;
  shell *by_root;
} shells;

// From its shell's root, so that a small shell far from the origin loses no precision.
static vec3s offset_of(const shells *self, int corner) {
  int point = self->corners[corner];
  return glms_vec3_sub(self->positions[point], self->positions[forest_root(self->forest, point)]);
}

static shell *shell_at(const shells *self, int point) {
  return &self->by_root[forest_root(self->forest, point)];
}

// For the edge that starts at each corner: how many more triangles run along it that way than back.
static int *count_unmatched(const shells *self) {
  size_t count = (size_t)self->corner_count + 1;
  int *net = allocate(count, sizeof *net), *unmatched = allocate(count, sizeof *unmatched);
  for (int i = 0; i < self->corner_count; i++) {
    unmatched[i] = self->corners[i] < self->corners[next_corner(i)] ? 1 : -1;
  }
  alike edges = edges_find(self->corners, self->corner_count);
  for (int i = 0; i < self->corner_count; i++) net[edges.of[i]] += unmatched[i];
  for (int i = 0; i < self->corner_count; i++) unmatched[i] *= net[edges.of[i]];
  free(edges.of);
  free(net);
  return unmatched;
}

static void measure_holes(shells *self) {
  int *unmatched = count_unmatched(self), *rims = forest_create(self->point_count);
  vec3s *areas = allocate((size_t)self->point_count + 1, sizeof *areas);
  for (int i = 0; i < self->corner_count; i++) {
    if (unmatched[i] > 0) forest_join(rims, self->corners[i], self->corners[next_corner(i)]);
    if (unmatched[i] > 1) shell_at(self, self->corners[i])->twisted = true;
  }
  for (int i = 0; i < self->corner_count; i++) {
    if (unmatched[i] <= 0) continue;
    vec3s *area = &areas[forest_root(rims, self->corners[i])];
    *area =
        glms_vec3_add(*area, glms_vec3_cross(offset_of(self, i), offset_of(self, next_corner(i))));
  }
  for (int i = 0; i < self->point_count; i++) shell_at(self, i)->holes += glms_vec3_norm(areas[i]);
  free(areas);
  free(rims);
  free(unmatched);
}

void backs_find(const int *corners, int triangle_count, const vec3s *positions, int point_count,
                bool *seen) {
  shells self = {corners,
                 positions,
                 3 * triangle_count,
                 point_count,
                 forest_create(point_count),
                 allocate((size_t)point_count + 1, sizeof(shell))};
  for (int i = 0; i < self.corner_count; i++) {
    forest_join(self.forest, corners[i], corners[next_corner(i)]);
  }
  for (int i = 0; i < self.corner_count; i += 3) {
    vec3s a = offset_of(&self, i), b = offset_of(&self, i + 1), c = offset_of(&self, i + 2);
    vec3s normal = triangle_normal(a, b, c);
    shell_at(&self, corners[i])->area += glms_vec3_norm(normal);
    shell_at(&self, corners[i])->volume += glms_vec3_dot(a, normal);
  }
  measure_holes(&self);
  for (int t = 0; t < triangle_count; t++) {
    const shell *in = shell_at(&self, corners[3 * t]);
    bool inverted = in->volume < -1e-4F * in->area * sqrtf(in->area); // and not merely flat
    seen[t] = in->twisted || inverted || in->holes > WIDE_HOLES * in->area;
  }
  free(self.by_root);
  free(self.forest);
}
