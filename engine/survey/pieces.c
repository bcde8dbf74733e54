#include "survey/pieces.h"

#include "base/memory.h"
#include "mesh/alike.h"
#include "mesh/box.h"

#include <stdlib.h>
#include <string.h>

// Shares of the body's size.
#define TOUCHING 0.01F
#define PARTED 0.03F

// ---- Nearness ----------------------------------------------------------------------------------

static box box_round(const figure *body, const int *triangles, int count) {
  box round = box_empty();
  for (int i = 0; i < 3 * count; i++)
    box_add(&round, body->points[body->triangles[triangles[i / 3]][i % 3]]);
  return round;
}

static bool boxes_are_near(box a, box b, float reach) {
  return glms_vec3_max(glms_vec3_sub(a.low, b.high)) <= reach &&
         glms_vec3_max(glms_vec3_sub(b.low, a.high)) <= reach;
}

// It steps along each side of `a`, so that a side that passes through `b` is found too.
static bool sides_reach(const figure *body, int a, int b, float reach) {
  for (int side = 0; side < 3; side++) {
    vec3s from = body->points[body->triangles[a][side]];
    vec3s to = body->points[body->triangles[a][(side + 1) % 3]];
    float length = glms_vec3_distance(from, to), walked = 0;
    for (int steps = 0; walked < length && steps < 64; steps++) {
      vec3s point = glms_vec3_lerp(from, to, walked / length);
      float distance =
          glms_vec3_distance(point, triangle_point(body, b, triangle_nearest(body, b, point)));
      if (distance <= reach) return true;
      walked += distance - reach / 2;
    }
  }
  return false;
}

static box box_round_piece(const pieces *self, const figure *body, int piece) {
  return box_round(body, self->triangles + self->starts[piece],
                   self->starts[piece + 1] - self->starts[piece]);
}

static bool are_near(const pieces *self, const figure *body, const int pair[2], float reach) {
  box other = box_round_piece(self, body, pair[1]);
  for (int i = self->starts[pair[0]]; i < self->starts[pair[0] + 1]; i++) {
    const int *a = &self->triangles[i];
    box round = box_round(body, a, 1);
    if (!boxes_are_near(round, other, reach)) continue;
    for (int j = self->starts[pair[1]]; j < self->starts[pair[1] + 1]; j++) {
      const int *b = &self->triangles[j];
      if (boxes_are_near(round, box_round(body, b, 1), reach) &&
          (sides_reach(body, *a, *b, reach) || sides_reach(body, *b, *a, reach)))
        return true;
    }
  }
  return false;
}

// ---- Pieces ------------------------------------------------------------------------------------

static void sort_into_pieces(pieces *self, const figure *body, const int *twins) {
  int *forest = forest_create(body->point_count);
  for (int i = 0; i < body->point_count; i++) forest_join(forest, i, twins[i]);
  for (int i = 0; i < 3 * body->triangle_count; i++)
    forest_join(forest, body->triangles[i / 3][0], body->triangles[i / 3][i % 3]);
  self->triangles = allocate((size_t)body->triangle_count + 1, sizeof *self->triangles);
  self->starts = allocate((size_t)body->triangle_count + 1, sizeof *self->starts);
  int sorted = 0;
  for (int point = 0; point < body->point_count; point++) {
    for (int i = 0; forest[point] == point && i < body->triangle_count; i++) {
      if (forest_root(forest, body->triangles[i][0]) == point) self->triangles[sorted++] = i;
    }
    if (sorted > self->starts[self->count]) self->starts[++self->count] = sorted;
  }
  free(forest);
}

pieces pieces_find(const figure *samples, int sample_count, const int *twins, float size) {
  pieces self = {.size = size};
  sort_into_pieces(&self, samples, twins);
  for (int a = 0; a < self.count; a++) {
    for (int b = 0; b < a; b++) {
      int touching = 0;
      while (touching < sample_count &&
             are_near(&self, &samples[touching], (int[]){a, b}, TOUCHING * size))
        touching++;
      if (touching < sample_count) continue;
      self.contacts = grow_array(self.contacts, self.contact_count, sizeof *self.contacts);
      self.contacts[self.contact_count][0] = a;
      self.contacts[self.contact_count++][1] = b;
    }
  }
  return self;
}

void pieces_allow(pieces *self, const figure *original) {
  int kept = 0;
  for (int i = 0; i < self->contact_count; i++) {
    if (!are_near(self, original, self->contacts[i], PARTED * self->size)) continue;
    memmove(self->contacts[kept++], self->contacts[i], sizeof *self->contacts);
  }
  self->contact_count = kept;
}

void pieces_free(pieces *self) {
  free(self->triangles);
  free(self->starts);
  free(self->contacts);
}

bool pieces_hold_together(const pieces *self, const figure *posed) {
  int *forest = forest_create(self->count);
  for (int i = 0; i < self->contact_count; i++) {
    const int *pair = self->contacts[i];
    if (forest_root(forest, pair[0]) != forest_root(forest, pair[1]) &&
        are_near(self, posed, pair, PARTED * self->size))
      forest_join(forest, pair[0], pair[1]);
  }
  bool together = true;
  for (int i = 0; i < self->contact_count; i++)
    together &=
        forest_root(forest, self->contacts[i][0]) == forest_root(forest, self->contacts[i][1]);
  free(forest);
  return together;
}
