#include "bake/parts/rims.h"

#include "base/memory.h"

#include <stdlib.h>

static int compare_edges(const void *a, const void *b) {
  const rim_edge *first = a, *second = b;
  return first->from != second->from ? first->from - second->from : first->to - second->to;
}

caps rims_find(const body_cut *cut, const triangle_list *part, const bool *through, float up) {
  const flat_vertex *vertices = cut->mesh->vertices;
  rim_edge *edges = allocate(3 * (size_t)part->count + 1, sizeof *edges);
  int count = 0, open_count = 0;
  for (int i = 0; i < 3 * part->count; i++) {
    const int *corners = part->items[i / 3].vertices;
    rim_edge e = {i / 3, i % 3, vertices[corners[i % 3]].point,
                  vertices[corners[(i + 1) % 3]].point};
    if (through[e.from] && through[e.to]) edges[count++] = e;
  }
  qsort(edges, (size_t)count, sizeof *edges, compare_edges);
  rim_edge *open = allocate((size_t)count + 1, sizeof *open);
  for (int i = 0; i < count; i++) {
    rim_edge back = {.from = edges[i].to, .to = edges[i].from};
    if (!bsearch(&back, edges, (size_t)count, sizeof *edges, compare_edges))
      open[open_count++] = edges[i];
  }
  caps found = caps_find(open, open_count, cut->rest, up);
  free(open);
  free(edges);
  return found;
}

// A coat's edge that goes round on the outside and back on the inside counts both ways.
bool rim_surrounds(const cap *rim, const vec3s *rest, vec3s on_line) {
  enum { SECTORS = 8 };
  bool crossed[SECTORS] = {false};
  for (int i = 0; i < rim->edge_count; i++) {
    vec3s from = glms_vec3_sub(rest[rim->edges[i].from], on_line);
    vec3s to = glms_vec3_sub(rest[rim->edges[i].to], on_line);
    for (int k = 0; k < SECTORS; k++) {
      float angle = 2 * GLM_PIf * ((float)k + 0.3F) / SECTORS, x = cosf(angle), y = sinf(angle);
      float from_side = x * from.y - y * from.x, to_side = x * to.y - y * to.x;
      if ((from_side < 0) == (to_side < 0)) continue;
      vec3s met = glms_vec3_lerp(from, to, from_side / (from_side - to_side));
      crossed[k] |= x * met.x + y * met.y > 0;
    }
  }
  int count = 0;
  for (int k = 0; k < SECTORS; k++) count += crossed[k];
  return count >= SECTORS - 2;
}

bool rim_takes_cap(const cap *rim, const vec3s *rest) {
  vec3s centre = point_set_centre(&rim->rim, rest), normal = glms_vec3_normalize(rim->rise);
  vec3s gap = GLMS_VEC3_ZERO_INIT; // from one end to the other, if it has ends
  float length = 0, area = 0, swept = 0;
  for (int i = 0; i < rim->edge_count; i++) {
    vec3s from = glms_vec3_sub(rest[rim->edges[i].from], centre);
    vec3s to = glms_vec3_sub(rest[rim->edges[i].to], centre);
    float slice = glms_vec3_dot(glms_vec3_cross(from, to), normal);
    area += slice;
    swept += fabsf(slice);
    gap = glms_vec3_add(gap, glms_vec3_sub(to, from));
    length += glms_vec3_distance(from, to);
  }
  return glms_vec3_norm(gap) < length / 3 && fabsf(area) > swept / 2;
}
