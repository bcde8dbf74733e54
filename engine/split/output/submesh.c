#include "split/output/submesh.h"

#include "base/memory.h"
#include "mesh/stored_vertex.h"
#include "split/source/quake2_poses.h"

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

static void add_fan(submesh *self, const cap *opening) {
  int tip = self->writer.vertex_count++;
  for (int i = 0; i < opening->edge_count; i++) {
    const rim_edge *e = &opening->edges[i];
    append(self, cap_triangle(&self->triangles[e->triangle], e->corner, tip));
  }
}

void submesh_add_caps(submesh *self, const point_set *ring, float up) {
  rim_edge *edges = NULL;
  int count = 0;
  for (int i = 0; i < 3 * self->writer.triangle_count; i++) {
    const int *vertices = self->triangles[i / 3].vertices;
    rim_edge e = {i / 3, i % 3, point_at(self, vertices[i % 3]),
                  point_at(self, vertices[(i + 1) % 3])};
    if (!point_set_has(ring, e.from) || !point_set_has(ring, e.to)) continue;
    edges = grow_array(edges, count, sizeof *edges);
    edges[count++] = e;
  }
  self->fans = caps_find(edges, count, welded_pose(self->shape, CLASSIC_STAND), up);
  for (int i = 0; i < self->fans.count; i++) add_fan(self, &self->fans.items[i]);
  free(edges);
}

void submesh_add_pose(submesh *self, const pose_plan *plan, const bent_pose *shaped) {
  md2_vertex *vertices = allocate((size_t)self->writer.vertex_count, sizeof *vertices);
  for (int i = 0; i < self->sources.count; i++) {
    int point = point_at(self, i);
    vec3s normal =
        stored_vertex_normal(&self->shape->mesh->poses[shaped->source], self->sources.points[i]);
    vertices[i] =
        (md2_vertex){shaped->points[point], glms_quat_rotatev(shaped->turns[point], normal)};
  }
  for (int i = 0; i < self->fans.count; i++) {
    vertices[self->sources.count + i] = cap_tip(&self->fans.items[i], shaped->points, plan->whole);
  }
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
  caps_free(&self->fans);
  return file;
}
