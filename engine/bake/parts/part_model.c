#include "bake/parts/part_model.h"

#include "bake/flat/reduce.h"
#include "bake/parts/rims.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TEXCOORDS = 32767 }; // some engines read an index as signed

// ---- Triangles ---------------------------------------------------------------------------------

static void add_triangle(part_model *self, md2_triangle added) {
  self->triangles = grow_array(self->triangles, self->writer.triangle_count, sizeof added);
  self->triangles[self->writer.triangle_count++] = added;
}

static md2_triangle reversed(md2_triangle t) {
  return (md2_triangle){{t.vertices[0], t.vertices[2], t.vertices[1]},
                        {t.texcoords[0], t.texcoords[2], t.texcoords[1]}};
}

// Numbers what the triangles use from 0. Returns them with those numbers, still anticlockwise.
static md2_triangle *renumber(part_model *self, const triangle_list *list) {
  const flat_mesh *mesh = self->cut->mesh;
  int *vertex_of = allocate((size_t)mesh->vertex_count, sizeof(int)); // from 1; 0 for none yet
  int *texcoord_of = allocate((size_t)mesh->texcoord_count, sizeof(int));
  md2_triangle *numbered = allocate((size_t)list->count, sizeof *numbered);
  self->texcoords = allocate(6 * (size_t)list->count, sizeof(float));
  for (int i = 0; i < 3 * list->count; i++) {
    int vertex = list->items[i / 3].vertices[i % 3], texcoord = list->items[i / 3].texcoords[i % 3];
    if (!vertex_of[vertex]) {
      point_set_add(&self->sources, vertex);
      vertex_of[vertex] = self->sources.count;
    }
    if (!texcoord_of[texcoord]) {
      memcpy(&self->texcoords[2 * self->writer.texcoord_count], &mesh->texcoords[2 * texcoord],
             2 * sizeof(float));
      texcoord_of[texcoord] = ++self->writer.texcoord_count;
    }
    numbered[i / 3].vertices[i % 3] = vertex_of[vertex] - 1;
    numbered[i / 3].texcoords[i % 3] = texcoord_of[texcoord] - 1;
  }
  free(vertex_of);
  free(texcoord_of);
  return numbered;
}

static void add_fan(part_model *self, const cap *opening, const md2_triangle *numbered) {
  int tip = self->writer.vertex_count++;
  for (int i = 0; i < opening->edge_count; i++) {
    const rim_edge *e = &opening->edges[i];
    add_triangle(self, reversed(cap_triangle(&numbered[e->triangle], e->corner, tip)));
  }
}

// Only a trunk that goes on beyond the rim has. A cone would stick out of a pouch, or under a hem.
static bool has_room_for_cone(const baked_waist *waist, const cap *opening) {
  int shared = 0;
  for (int i = 0; i < opening->rim.count; i++)
    shared += waist->cut->on_waist[opening->rim.points[i]];
  return 2 * shared > opening->rim.count && rim_surrounds(opening, waist->cut->rest, waist->pivot);
}

static void add_caps(part_model *self, const baked_waist *waist, const triangle_list *list,
                     const md2_triangle *numbered, float up) {
  caps *fans = &self->fans;
  *fans = rims_find(self->cut, list, waist->on_ring, up);
  for (int i = 0; i < fans->count;) {
    cap *opening = &fans->items[i];
    if (rim_takes_cap(opening, self->cut->rest)) {
      if (!has_room_for_cone(waist, opening)) opening->rise = glms_vec3_scale(opening->rise, 1e-3F);
      add_fan(self, opening, numbered);
      i++;
    } else {
      cap_free(opening);
      *opening = fans->items[--fans->count];
    }
  }
}

static part_model build(const baked_waist *waist, const triangle_list *list, float up) {
  part_model self = {.cut = waist->cut, .joins = waist->joins};
  md2_triangle *numbered = renumber(&self, list);
  for (int t = 0; t < list->count; t++) {
    add_triangle(&self, reversed(numbered[t]));
    if (list->items[t].two_sided) add_triangle(&self, numbered[t]);
  }
  self.writer.vertex_count = SDL_max(self.sources.count, 1);
  if (up != 0) add_caps(&self, waist, list, numbered, up);
  free(numbered);
  self.writer.triangles = self.triangles;
  self.writer.texcoords = self.texcoords;
  self.posed = allocate((size_t)self.writer.vertex_count, sizeof *self.posed);
  return self;
}

static void part_model_free(part_model *self) {
  free(self->sources.points);
  caps_free(&self->fans);
  free(self->triangles);
  free(self->texcoords);
  free(self->posed);
}

part_model part_model_begin(const baked_waist *waist, const triangle_list *triangles, float up,
                            part_limits limits) {
  const body_cut *cut = waist->cut;
  triangle_list left = {allocate((size_t)triangles->count, sizeof *left.items), triangles->count};
  for (int t = 0; t < triangles->count; t++) left.items[t] = triangles->items[t];
  reduce_limits room = {limits.vertices, limits.triangles, waist->joins};
  for (;;) {
    part_model self = build(waist, &left, up);
    const md2_writer *made = &self.writer;
    if (made->vertex_count <= limits.vertices && made->triangle_count <= limits.triangles &&
        made->texcoord_count <= MOST_TEXCOORDS) {
      self.is_reduced = left.count < triangles->count;
      free(left.items);
      return self;
    }
    // Leave room for the caps, and a little less each time, so that this ends.
    int cap_triangles = 0;
    for (int i = 0; i < self.fans.count; i++) cap_triangles += self.fans.items[i].edge_count;
    room.vertices = SDL_min(room.vertices * 63 / 64, limits.vertices - self.fans.count);
    room.triangles = SDL_min(room.triangles * 63 / 64,
                             SDL_max(limits.triangles - cap_triangles, limits.triangles / 2));
    if (made->texcoord_count > MOST_TEXCOORDS)
      room.triangles = SDL_min(room.triangles, made->triangle_count / 4 * 3);
    part_model_free(&self);
    left.count = reduce_triangles(cut->mesh, left.items, left.count, room);
  }
}

buffer part_model_finish(part_model *self, const md2_skins *skins) {
  self->writer.skins = *skins;
  buffer file = md2_finish(&self->writer);
  part_model_free(self);
  return file;
}

// ---- Poses -------------------------------------------------------------------------------------

static int point_at(const part_model *self, int vertex) {
  return self->cut->mesh->vertices[self->sources.points[vertex]].point;
}

vec3s part_model_pose(part_model *self, const shaped_mesh *shaped) {
  md2_vertex *posed = self->posed;
  posed[0] = (md2_vertex){shaped->pivot, GLMS_ZUP}; // all that a model with no triangles has
  for (int i = 0; i < self->sources.count; i++) {
    posed[i].position = shaped->positions[point_at(self, i)];
    if (shaped->normals) posed[i].normal = shaped->normals[self->sources.points[i]];
  }
  for (int i = 0; i < self->fans.count; i++) {
    posed[self->sources.count + i] =
        cap_tip(&self->fans.items[i], shaped->positions, shaped->whole);
  }
  for (int i = 0; i < self->writer.vertex_count; i++)
    posed[i].position = glms_vec3_sub(posed[i].position, shaped->origin);
  md25_stored_pose box = md2_fit_grid(posed, self->writer.vertex_count);
  return glms_vec3_scale((vec3s){{box.scale[0], box.scale[1], box.scale[2]}}, MD2_LAST_STEP);
}

// One step is lost to moving points onto the lattice, and one to starting on it.
vec3s lattice_step_for(vec3s size) {
  return glms_vec3_divs(glms_vec3_maxv(size, GLMS_VEC3_ONE), MD2_LAST_STEP - 2);
}

static void snap_seams(part_model *self, const lattice *shared) {
  for (int i = 0; i < self->sources.count; i++) {
    if (!self->joins[point_at(self, i)]) continue;
    for (int axis = 0; axis < 3; axis++) {
      float origin = shared->origin.raw[axis], step = shared->step.raw[axis];
      float *at = &self->posed[i].position.raw[axis];
      // A symmetrical body has points just halfway, which must not round by their last bit.
      *at = origin + step * floorf((*at - origin) / step + 0.5137F);
    }
  }
}

// A grid that has all of the lattice's points, and as many between them as will fit.
static md25_stored_pose subdivide(const part_model *self, const lattice *shared) {
  enum { MOST_DIVISIONS = 16 };
  md25_stored_pose grid = md2_fit_grid(self->posed, self->writer.vertex_count);
  for (int axis = 0; axis < 3; axis++) {
    float origin = shared->origin.raw[axis], step = shared->step.raw[axis];
    float finest =
        fmaxf(grid.scale[axis] * MD2_LAST_STEP / (MD2_LAST_STEP - 1), step / MOST_DIVISIONS);
    step /= fmaxf(floorf(step / finest), 1);
    grid.scale[axis] = step;
    grid.translate[axis] = origin + step * floorf((grid.translate[axis] - origin) / step);
  }
  return grid;
}

void part_model_add_pose(part_model *self, const char *name, const lattice *shared) {
  if (!shared) {
    md2_add_pose(&self->writer, name, self->posed, NULL);
    return;
  }
  snap_seams(self, shared);
  md25_stored_pose grid = subdivide(self, shared);
  md2_add_pose(&self->writer, name, self->posed, &grid);
}
