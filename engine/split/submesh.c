#include "split/submesh.h"

#include "base/memory.h"

#include <stdlib.h>

submesh submesh_begin(const welded_mesh *shape, const md2_skins *skins) {
  const md25_mesh *mesh = shape->mesh;
  submesh self = {.shape = shape,
                  .vertex_of = allocate((size_t)mesh->vertex_count, sizeof(int)),
                  .writer = {.skins = *skins,
                             .texel_centres = true,
                             .texcoords = mesh->texcoords,
                             .texcoord_count = mesh->vertex_count}};
  for (int i = 0; i < mesh->vertex_count; i++) self.vertex_of[i] = -1;
  return self;
}

static void append(submesh *self, md2_triangle added) {
  self->triangles = grow_array(self->triangles, self->writer.triangle_count, sizeof added);
  self->triangles[self->writer.triangle_count++] = added;
  self->writer.triangles = self->triangles;
}

void submesh_add_triangle(submesh *self, int triangle) {
  md2_triangle added;
  for (int k = 0; k < 3; k++) {
    int vertex = (int)self->shape->mesh->indices[3 * triangle + k];
    int twin = self->shape->twin_of[vertex];
    if (self->vertex_of[twin] < 0) {
      self->vertex_of[twin] = self->writer.vertex_count++;
      point_set_add(&self->sources, twin);
    }
    added.vertices[k] = self->vertex_of[twin];
    added.texcoords[k] = vertex;
  }
  append(self, added);
}

static int point_at(const submesh *self, int vertex) {
  return self->shape->point_of[self->sources.points[vertex]];
}

// Each triangle of the cap takes its texture coordinates from the one that it adjoins.
void submesh_add_cap(submesh *self, const seam *opening) {
  int tip = self->writer.vertex_count++;
  for (int t = 0, count = self->writer.triangle_count; t < count; t++) {
    md2_triangle rim = self->triangles[t];
    for (int a = 0; a < 3; a++) {
      int b = (a + 1) % 3, c = (a + 2) % 3;
      if (!seam_has_edge(opening, point_at(self, rim.vertices[a]), point_at(self, rim.vertices[b])))
        continue;
      append(self, (md2_triangle){{rim.vertices[b], rim.vertices[a], tip},
                                  {rim.texcoords[b], rim.texcoords[a], rim.texcoords[c]}});
    }
  }
}

void submesh_add_pose(submesh *self, const pose_plan *plan, const bent_pose *shaped,
                      md2_vertex tip) {
  md2_vertex *vertices = allocate((size_t)self->sources.count + 1, sizeof *vertices);
  for (int i = 0; i < self->sources.count; i++) {
    int point = point_at(self, i);
    vec3s normal = welded_normal(self->shape, shaped->source, self->sources.points[i]);
    vertices[i] =
        (md2_vertex){shaped->points[point], glms_quat_rotatev(shaped->turns[point], normal)};
  }
  vertices[self->sources.count] = tip;
  // On the classic pose's own grid, a pose that has not changed is not rounded a second time.
  const md25_stored_pose *grid = plan->whole ? &self->shape->mesh->poses[shaped->source] : NULL;
  md2_add_pose(&self->writer, plan->name, vertices, grid);
  free(vertices);
}

buffer submesh_finish(submesh *self) {
  buffer file = md2_finish(&self->writer);
  free(self->vertex_of);
  free(self->sources.points);
  free(self->triangles);
  return file;
}
