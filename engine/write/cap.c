#include "write/cap.h"

#include "base/memory.h"

#include <stdlib.h>

static bool is_open(const rim_edge *edges, int count, const rim_edge *e) {
  for (int i = 0; i < count; i++) {
    if (edges[i].from == e->to && edges[i].to == e->from) return false;
  }
  return true;
}

static void add_edge(cap *self, rim_edge added) {
  self->edges = grow_array(self->edges, self->edge_count, sizeof *self->edges);
  self->edges[self->edge_count++] = added;
  point_set_add(&self->rim, added.from);
  point_set_add(&self->rim, added.to);
}

// Makes a cap of the edges that are `left` and connected to the first, and clears them.
static cap take_chain(const rim_edge *edges, int count, int first, bool *left) {
  cap chain = {0};
  add_edge(&chain, edges[first]);
  left[first] = false;
  for (int at = 0; at < chain.rim.count; at++) {
    int point = chain.rim.points[at];
    for (int i = first; i < count; i++) {
      if (!left[i] || (edges[i].from != point && edges[i].to != point)) continue;
      add_edge(&chain, edges[i]);
      left[i] = false;
    }
  }
  return chain;
}

// Along the rim's normal, by half its mean radius.
static vec3s find_rise(const cap *self, const vec3s *rest, float up) {
  vec3s centre = point_set_centre(&self->rim, rest), area = GLMS_VEC3_ZERO_INIT;
  float radius = 0;
  for (int i = 0; i < self->edge_count; i++) {
    const rim_edge *e = &self->edges[i];
    vec3s here = glms_vec3_sub(rest[e->from], centre), next = glms_vec3_sub(rest[e->to], centre);
    area = glms_vec3_add(area, glms_vec3_cross(here, next));
    radius += glms_vec3_norm(here) / (float)self->edge_count;
  }
  return glms_vec3_scale_as(area, up * copysignf(radius / 2, area.z));
}

void cap_free(cap *self) {
  free(self->edges);
  free(self->rim.points);
}

caps caps_find(const rim_edge *edges, int count, const vec3s *rest, float up) {
  enum { LEAST_EDGES = 3 }; // fewer are the end of a strap, which has no inside
  caps found = {0};
  bool *left = allocate((size_t)count, sizeof *left);
  for (int i = 0; i < count; i++) left[i] = is_open(edges, count, &edges[i]);
  for (int i = 0; i < count; i++) {
    if (!left[i]) continue;
    cap chain = take_chain(edges, count, i, left);
    if (chain.edge_count < LEAST_EDGES) {
      cap_free(&chain);
      continue;
    }
    chain.rise = find_rise(&chain, rest, up);
    found.items = grow_array(found.items, found.count, sizeof *found.items);
    found.items[found.count++] = chain;
  }
  free(left);
  return found;
}

void caps_free(caps *self) {
  for (int i = 0; i < self->count; i++) cap_free(&self->items[i]);
  free(self->items);
}

md2_triangle cap_triangle(const md2_triangle *rim, int corner, int tip) {
  int a = corner, b = (a + 1) % 3, c = (a + 2) % 3;
  return (md2_triangle){{rim->vertices[b], rim->vertices[a], tip},
                        {rim->texcoords[b], rim->texcoords[a], rim->texcoords[c]}};
}

md2_vertex cap_tip(const cap *self, const vec3s *pose, bool flat) {
  vec3s centre = point_set_centre(&self->rim, pose);
  return (md2_vertex){flat ? centre : glms_vec3_add(centre, self->rise), self->rise};
}
