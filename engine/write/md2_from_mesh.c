#include "write/md2_from_mesh.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { STORED_SIZE = 6, POSITION_SIZE = 3 }; // bytes of a vertex in an md25_stored_pose

typedef struct welding {
  const md25_mesh *mesh;
  size_t compared; // bytes of each stored vertex
  int *sources;    // for each of the MD2's vertices, one of the mesh's
  int count;
} welding;

static bool always_alike(const welding *self, int a, int b) {
  const md25_mesh *mesh = self->mesh;
  for (const md25_stored_pose *pose = mesh->poses; pose < mesh->poses + mesh->pose_count; pose++) {
    if (memcmp(pose->bytes + STORED_SIZE * a, pose->bytes + STORED_SIZE * b, self->compared) != 0)
      return false;
  }
  return true;
}

static int weld_vertex(welding *self, int vertex) {
  for (int i = 0; i < self->count; i++) {
    if (self->sources[i] == vertex || always_alike(self, self->sources[i], vertex)) return i;
  }
  self->sources[self->count] = vertex;
  return self->count++;
}

static void weld_triangles(welding *self, size_t compared, md2_triangle *triangles) {
  self->compared = compared;
  self->count = 0;
  for (int i = 0; i < self->mesh->index_count; i++) {
    int corner = self->mesh->clockwise ? i % 3 : 2 - i % 3;
    triangles[i / 3].vertices[corner] = weld_vertex(self, (int)self->mesh->indices[i]);
    triangles[i / 3].texcoords[corner] = i;
  }
}

static md2_vertex decode_vertex(const md25_stored_pose *pose, int vertex) {
  const uint8_t *bytes = pose->bytes + STORED_SIZE * vertex;
  md2_vertex decoded;
  for (int axis = 0; axis < 3; axis++) {
    float fine = pose->fine ? (float)pose->fine[STORED_SIZE * vertex + axis] / 256 : 0;
    decoded.position.raw[axis] =
        ((float)bytes[axis] + fine) * pose->scale[axis] + pose->translate[axis];
    decoded.normal.raw[axis] = (float)(bytes[POSITION_SIZE + axis] - 128) / 127;
  }
  return decoded;
}

// A pose of one byte a coordinate keeps its grid, so that it is not rounded a second time.
static void add_poses(md2_writer *writer, const welding *welded) {
  const md25_mesh *mesh = welded->mesh;
  md2_vertex *vertices = allocate((size_t)writer->vertex_count, sizeof *vertices);
  for (const md25_stored_pose *pose = mesh->poses; pose < mesh->poses + mesh->pose_count; pose++) {
    for (int i = 0; i < welded->count; i++) vertices[i] = decode_vertex(pose, welded->sources[i]);
    md2_add_pose(writer, pose->name, vertices, pose->fine ? NULL : pose);
  }
  free(vertices);
}

buffer md2_from_mesh(const md25_mesh *mesh, const float *texcoords, const md2_skins *skins,
                     int *vertex_count) {
  md2_triangle *triangles = allocate((size_t)mesh->index_count / 3, sizeof *triangles);
  welding welded = {mesh, .sources = allocate((size_t)mesh->vertex_count, sizeof(int))};
  weld_triangles(&welded, STORED_SIZE, triangles);
  // Hard edges take a vertex on each side, and are given up if there is no room for those.
  if (welded.count > MD2_MAX_VERTICES) weld_triangles(&welded, POSITION_SIZE, triangles);
  md2_writer writer = {.skins = *skins,
                       .texcoords = texcoords,
                       .triangles = triangles,
                       .texcoord_count = mesh->index_count,
                       .triangle_count = mesh->index_count / 3,
                       .vertex_count = SDL_max(welded.count, 1)};
  add_poses(&writer, &welded);
  buffer file = md2_finish(&writer);
  *vertex_count = welded.count;
  free(welded.sources);
  free(triangles);
  return file;
}
