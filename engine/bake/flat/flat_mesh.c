#include "bake/flat/flat_mesh.h"

#include "bake/flat/backs.h"
#include "bake/flat/weld.h"
#include "bake/skin/patchwork.h"
#include "base/memory.h"
#include "write/md2_writer.h"

#include <stdlib.h>

enum {
  NORMAL_STEPS = 16,        // finer than an MD2's normals
  LARGEST_SKIN = 2048 + 64, // an image of 2048, with its margin and some swatches
  QUAKE2_SKIN_WIDTH = 512
};

typedef struct vertex_key {
  int point, normal[3];
} vertex_key;

// The corners of the wanted triangles, three by three, on their way to being vertices.
typedef struct corner_list {
  source_vertex *sources;
  int count;
  alike points;
  int *vertex_of;
} corner_list;

static const gltf_vertex *vertex_in(const gltf *file, source_vertex source) {
  return &file->primitives[source.primitive].vertices[source.index];
}

const gltf_vertex *flat_mesh_source(const flat_mesh *self, int vertex) {
  const flat_vertex *from = &self->vertices[vertex];
  return vertex_in(self->file, (source_vertex){from->primitive, from->index});
}

static corner_list list_corners(const gltf *file, const bool *wanted) {
  corner_list corners = {0};
  for (int p = 0; p < file->primitive_count; p++) {
    const gltf_primitive *primitive = &file->primitives[p];
    for (int i = 0; (!wanted || wanted[p]) && i < primitive->index_count; i++) {
      corners.sources = grow_array(corners.sources, corners.count, sizeof(source_vertex));
      corners.sources[corners.count++] = (source_vertex){p, primitive->indices[i]};
    }
  }
  corners.points = weld_points(file, corners.sources, corners.count);
  return corners;
}

// ---- Vertices ----------------------------------------------------------------------------------

static vertex_key key_of(int point, vec3s normal) {
  vertex_key key = {point, {0}};
  for (int i = 0; i < 3; i++) key.normal[i] = (int)lroundf(normal.raw[i] * NORMAL_STEPS);
  return key;
}

// Where the normals cancel, as on a sheet with two faces, the first stands for them.
static vec3s *mean_normals(const gltf *file, const corner_list *corners) {
  vec3s *means = allocate((size_t)corners->points.count + 1, sizeof *means);
  for (int i = 0; i < corners->count; i++) {
    vec3s *sum = &means[corners->points.of[i]];
    *sum = glms_vec3_add(*sum, vertex_in(file, corners->sources[i])->normal);
  }
  for (int i = 0; i < corners->count; i++) {
    vec3s *sum = &means[corners->points.of[i]];
    *sum = glms_vec3_norm(*sum) > 0.01F ? glms_vec3_normalize(*sum)
                                        : vertex_in(file, corners->sources[i])->normal;
  }
  return means;
}

static void append_vector(vec3s **list, int count, const vec3s *from, int index) {
  if (!from) return;
  *list = grow_array(*list, count, sizeof **list);
  (*list)[count] = from[index];
}

static void add_vertex(flat_mesh *self, source_vertex source, vec3s normal, int point) {
  const gltf_primitive *whole = &self->file->primitives[source.primitive];
  gltf_primitive *run = &self->welded[source.primitive];
  for (int i = 0; i < run->morph_count; i++) {
    const gltf_morph *morph = &whole->morphs[i];
    append_vector(&run->morphs[i].positions, run->vertex_count, morph->positions, source.index);
    append_vector(&run->morphs[i].normals, run->vertex_count, morph->normals, source.index);
  }
  run->vertices = grow_array(run->vertices, run->vertex_count, sizeof *run->vertices);
  run->vertices[run->vertex_count] = whole->vertices[source.index];
  run->vertices[run->vertex_count++].normal = normal;
  self->vertices[self->vertex_count++] = (flat_vertex){source.primitive, source.index, point, 1};
}

static void start_runs(flat_mesh *self) {
  self->welded = allocate((size_t)self->file->primitive_count + 1, sizeof *self->welded);
  for (int i = 0; i < self->file->primitive_count; i++) {
    gltf_primitive *run = &self->welded[i];
    *run = self->file->primitives[i];
    run->vertices = NULL;
    run->indices = NULL;
    run->vertex_count = run->index_count = 0;
    run->morphs = allocate((size_t)run->morph_count + 1, sizeof *run->morphs);
  }
}

// Each corner asks for two vertices, of which most are there already: its point, and then its own.
static void make_vertices(flat_mesh *self, corner_list *corners) {
  vec3s *means = mean_normals(self->file, corners);
  vertex_key *keys = allocate(2 * (size_t)corners->count + 1, sizeof *keys);
  for (int i = 0; i < corners->count; i++) {
    int point = corners->points.of[i];
    keys[2 * i] = key_of(point, means[point]);
    keys[2 * i + 1] = key_of(point, vertex_in(self->file, corners->sources[i])->normal);
  }
  alike vertices = alike_find(keys, 2 * corners->count, sizeof *keys);
  self->vertices = allocate((size_t)vertices.count + 1, sizeof *self->vertices);
  corners->vertex_of = allocate((size_t)corners->count + 1, sizeof(int));
  start_runs(self);
  for (int i = 0; i < corners->count; i++) {
    source_vertex source = corners->sources[i];
    int point = vertices.of[2 * i], own = vertices.of[2 * i + 1];
    if (point == self->vertex_count) add_vertex(self, source, means[corners->points.of[i]], point);
    if (own == self->vertex_count)
      add_vertex(self, source, vertex_in(self->file, source)->normal, point);
    if (own != point) {
      self->vertices[own].smoothness =
          glms_vec3_dot(means[corners->points.of[i]], vertex_in(self->file, source)->normal);
    }
    corners->vertex_of[i] = own;
  }
  free(vertices.of);
  free(keys);
  free(means);
}

// ---- Triangles ---------------------------------------------------------------------------------

// Returns the triangles that it keeps, as the file has them.
static source_triangle *make_triangles(flat_mesh *self, const corner_list *corners) {
  size_t most = (size_t)corners->count / 3 + 1;
  source_triangle *sources = allocate(most, sizeof *sources);
  self->triangles = allocate(most, sizeof *self->triangles);
  for (int i = 0; i < corners->count; i += 3) {
    const int *points = &corners->points.of[i];
    if (points[0] == points[1] || points[1] == points[2] || points[2] == points[0]) continue;
    source_triangle *source = &sources[self->triangle_count];
    flat_triangle *triangle = &self->triangles[self->triangle_count++];
    source->primitive = triangle->primitive = corners->sources[i].primitive;
    for (int k = 0; k < 3; k++) {
      source->corners[k] = corners->sources[i + k].index;
      triangle->vertices[k] = corners->vertex_of[i + k];
    }
  }
  return sources;
}

static void make_skin(flat_mesh *self, const source_triangle *sources, SDL_Point largest) {
  int count = 3 * self->triangle_count;
  vec2s *places = allocate((size_t)count + 1, sizeof *places);
  self->skin = patchwork_create(self->file, sources, self->triangle_count, largest, places);
  alike texcoords = alike_find(places, count, sizeof *places);
  self->texcoord_count = texcoords.count;
  self->texcoords = allocate(2 * (size_t)texcoords.count + 1, sizeof(float));
  for (int i = 0; i < count; i++) {
    self->triangles[i / 3].texcoords[i % 3] = texcoords.of[i];
    glm_vec2_copy(places[i].raw, &self->texcoords[2 * texcoords.of[i]]);
  }
  free(texcoords.of);
  free(places);
}

static void mark_two_sided(flat_mesh *self) {
  int *points = allocate(3 * (size_t)self->triangle_count + 1, sizeof *points);
  bool *seen = allocate((size_t)self->triangle_count + 1, sizeof *seen);
  gltf_pose rest = gltf_pose_create(self->file);
  vec3s *positions = flat_mesh_positions(self, &rest);
  for (int i = 0; i < 3 * self->triangle_count; i++) {
    points[i] = self->vertices[self->triangles[i / 3].vertices[i % 3]].point;
  }
  backs_find(points, self->triangle_count, positions, self->vertex_count, seen);
  for (int t = 0; t < self->triangle_count; t++) {
    const gltf_primitive *primitive = &self->file->primitives[self->triangles[t].primitive];
    const gltf_material *material = &self->file->materials[primitive->material];
    bool has_gaps = material->alpha == GLTF_MASK && material->image >= 0;
    self->triangles[t].two_sided = material->two_sided && (seen[t] || has_gaps);
  }
  gltf_pose_free(&rest);
  free(positions);
  free(seen);
  free(points);
}

flat_mesh flat_mesh_create(const gltf *file, const bool *wanted, bool for_quake2) {
  flat_mesh self = {.file = file};
  corner_list corners = list_corners(file, wanted);
  make_vertices(&self, &corners);
  source_triangle *sources = make_triangles(&self, &corners);
  make_skin(&self, sources,
            for_quake2 ? (SDL_Point){QUAKE2_SKIN_WIDTH, MD2_MAX_SKIN_HEIGHT}
                       : (SDL_Point){LARGEST_SKIN, LARGEST_SKIN});
  mark_two_sided(&self);
  free(sources);
  free(corners.sources);
  free(corners.points.of);
  free(corners.vertex_of);
  return self;
}

void flat_mesh_free(flat_mesh *self) {
  for (int p = 0; self->welded && p < self->file->primitive_count; p++) {
    gltf_primitive *run = &self->welded[p];
    for (int i = 0; i < run->morph_count; i++) {
      free(run->morphs[i].positions);
      free(run->morphs[i].normals);
    }
    free(run->morphs);
    free(run->vertices);
  }
  free(self->welded);
  free(self->vertices);
  free(self->triangles);
  free(self->texcoords);
  SDL_FreeSurface(self->skin);
  *self = (flat_mesh){0};
}

void flat_mesh_pose(const flat_mesh *self, const gltf_pose *pose, const mat4s *placed,
                    vec3s *positions, vec3s *normals) {
  for (int p = 0, first = 0; p < self->file->primitive_count; p++) {
    if (self->welded[p].vertex_count == 0) continue;
    gltf_place_vertices(self->file, &self->welded[p], pose, placed, positions + first,
                        normals ? normals + first : NULL);
    first += self->welded[p].vertex_count;
  }
  for (int i = 0; i < self->vertex_count; i++) positions[i] = positions[self->vertices[i].point];
}

vec3s *flat_mesh_positions(const flat_mesh *self, const gltf_pose *pose) {
  mat4s *placed = allocate((size_t)self->file->node_count + 1, sizeof *placed);
  vec3s *positions = allocate((size_t)self->vertex_count + 1, sizeof *positions);
  gltf_place_nodes(self->file, pose, placed);
  flat_mesh_pose(self, pose, placed, positions, NULL);
  free(placed);
  return positions;
}
