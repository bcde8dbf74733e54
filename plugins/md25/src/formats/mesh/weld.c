#include "formats/mesh/weld.h"

#include "base/hash.h"

#include <string.h>

static uint32_t hash_corner(corner c) {
  uint64_t bits = (uint64_t)(uint32_t)c.point << 32 | (uint32_t)c.texcoord;
  return (uint32_t)scramble(scramble(bits) + (uint32_t)c.normal);
}

static bool same_corner(corner a, corner b) {
  return a.point == b.point && a.texcoord == b.texcoord && a.normal == b.normal;
}

int mdi_number_corners(loader *load, const corner *corners, int count, uint32_t *numbers,
                       corner *distinct) {
  int size = 4, found = 0;
  while (size < 2 * count) size *= 2;
  uint32_t *cells = mdi_scratch(load, size, sizeof *cells); // a number plus 1, by its corner's hash
  uint32_t mask = (uint32_t)size - 1;
  for (int i = 0; i < count; i++) {
    uint32_t cell = hash_corner(corners[i]) & mask;
    while (cells[cell] != 0 && !same_corner(distinct[cells[cell] - 1], corners[i])) {
      cell = (cell + 1) & mask;
    }
    if (cells[cell] == 0) {
      distinct[found++] = corners[i];
      cells[cell] = (uint32_t)found;
    }
    numbers[i] = cells[cell] - 1;
  }
  return found;
}

static void place_points(loader *load, corner *vertices, model *out) {
  int *stored = mdi_keep(load, out->file_vertex_count, sizeof *stored);
  for (int i = 0; i < out->file_vertex_count; i++) stored[i] = -1;
  for (int i = 0; i < out->mesh.vertex_count; i++) stored[vertices[i].point] = i;
  out->stored_count = out->mesh.vertex_count;
  for (int i = 0; i < out->file_vertex_count; i++) {
    if (stored[i] >= 0) continue;
    vertices[out->stored_count].point = i;
    stored[i] = out->stored_count++;
  }
  out->stored_vertex = stored;
}

const corner *mdi_weld(loader *load, const corner *corners, int corner_count, int point_count,
                       model *out) {
  corner *vertices = mdi_scratch(load, corner_count + point_count, sizeof *vertices);
  out->mesh.index_count = corner_count;
  out->file_vertex_count = point_count;
  uint32_t *indices = mdi_keep(load, corner_count, sizeof *indices);
  out->mesh.vertex_count = mdi_number_corners(load, corners, corner_count, indices, vertices);
  out->mesh.indices = indices;
  place_points(load, vertices, out);
  return vertices;
}

void mdi_compute_normals(const model *m, const corner *vertices, const md25_stored_pose *pose,
                         vec3 *sums, uint8_t *bytes) {
  memset(sums, 0, (size_t)m->file_vertex_count * sizeof *sums);
  for (int i = 0; i < m->mesh.index_count; i += 3) {
    const uint32_t *triangle = m->mesh.indices + i;
    vec3 points[3];
    for (int j = 0; j < 3; j++) points[j] = mdi_vertex_position(pose, (int)triangle[j]);
    vec3 face = cross(subtract(points[2], points[0]), subtract(points[1], points[0]));
    for (int j = 0; j < 3; j++) {
      vec3 *sum = &sums[vertices[triangle[j]].point];
      *sum = add_scaled(*sum, face, 1);
    }
  }
  for (int i = 0; i < m->stored_count; i++) {
    pack_normal(mdi_normalize(sums[vertices[i].point], (vec3){0, 0, 1}),
                bytes + i * VERTEX_BYTES + 3);
  }
}
