#include "part_vertices.h"

#include "vector.h"

#include <stdlib.h>

static void rotate(const float matrix[16], const float vector[3], float result[3]) {
  for (int i = 0; i < 3; i++)
    result[i] = matrix[i] * vector[0] + matrix[4 + i] * vector[1] + matrix[8 + i] * vector[2];
}

bool part_vertices_place(part_vertices *self, const md25_part *part, const float origin[3]) {
  if (part->mesh->vertex_count > self->capacity) {
    md25_vertex *larger = realloc(self->placed, (size_t)part->mesh->vertex_count * sizeof *larger);
    if (!larger) return false;
    self->placed = larger;
    self->capacity = part->mesh->vertex_count;
  }
  self->count = md25_part_vertices(part, self->placed, self->capacity);
  for (int v = 0; v < self->count; v++) {
    md25_vertex blended = self->placed[v], *vertex = &self->placed[v];
    rotate(part->matrix, blended.normal, vertex->normal);
    normalize(vertex->normal);
    rotate(part->matrix, blended.position, vertex->position);
    for (int i = 0; i < 3; i++) vertex->position[i] += part->matrix[12 + i] + origin[i];
  }
  return true;
}
