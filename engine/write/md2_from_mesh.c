#include "write/md2_from_mesh.h"

#include "base/memory.h"
#include "mesh/stored_vertex.h"

#include <stdlib.h>

typedef struct welding {
  const md25_mesh *mesh;
  size_t compared; // bytes of each stored vertex
  int *sources;    // for each of the MD2's vertices, one of the mesh's
  int count;
} welding;

static int weld_vertex(welding *self, int vertex) {
  const md25_mesh *mesh = self->mesh;
  for (int i = 0; i < self->count; i++) {
    if (self->sources[i] == vertex ||
        stored_vertices_alike(mesh->poses, mesh->pose_count, self->sources[i], vertex,
                              self->compared))
      return i;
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

// A pose of one byte a coordinate keeps its grid, so that it is not rounded a second time.
static void add_poses(md2_writer *writer, const welding *welded) {
  const md25_mesh *mesh = welded->mesh;
  md2_vertex *vertices = allocate((size_t)writer->vertex_count, sizeof *vertices);
  for (const md25_stored_pose *pose = mesh->poses; pose < mesh->poses + mesh->pose_count; pose++) {
    for (int i = 0; i < welded->count; i++) {
      int source = welded->sources[i];
      vertices[i] =
          (md2_vertex){stored_vertex_position(pose, source), stored_vertex_normal(pose, source)};
    }
    md2_add_pose(writer, pose->name, vertices, pose->fine ? NULL : pose);
  }
  free(vertices);
}

buffer md2_from_mesh(const md25_mesh *mesh, const float *texcoords, const md2_skins *skins,
                     int *vertex_count) {
  md2_triangle *triangles = allocate((size_t)mesh->index_count / 3, sizeof *triangles);
  welding welded = {mesh, .sources = allocate((size_t)mesh->vertex_count, sizeof(int))};
  weld_triangles(&welded, STORED_VERTEX_SIZE, triangles);
  // Hard edges take a vertex on each side, and are given up if there is no room for those.
  if (welded.count > MD2_MAX_VERTICES) weld_triangles(&welded, STORED_POSITION_SIZE, triangles);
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
