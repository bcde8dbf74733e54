#include "gltf/reader/primitives.h"

#include "base/memory.h"
#include "gltf/reader/materials.h"
#include "gltf/reader/triangles.h"

#include <math.h>
#include <stdlib.h>

// What it costs to look at a morph target or an attribute, however few its vertices, in bytes.
enum { COST_OF_LOOKING = 256 };

typedef struct vertex_reader {
  gltf_reader *reader;
  element attributes;
  used_vertices used;
  gltf_primitive *primitive;
} vertex_reader;

// Returns false if the attribute is absent, or after an error.
static bool open_attribute(const vertex_reader *self, const element *attributes, const char *name,
                           accessor_type type, accessor *values) {
  if (!element_has(attributes, name) || !element_spend(attributes, 1, COST_OF_LOOKING) ||
      !accessor_open(&self->reader->accessors, attributes, name, type, values))
    return false;
  return values->count == self->used.in_file ||
         element_fail(attributes, name, "has %d elements for %d vertices", values->count,
                      self->used.in_file);
}

static bool open_set(const vertex_reader *self, const char *kind, int set, accessor_type type,
                     accessor *values) {
  char name[32];
  snprintf(name, sizeof name, "%s_%d", kind, set);
  return open_attribute(self, &self->attributes, name, type, values);
}

static void read_positions(const vertex_reader *self, const accessor *positions) {
  for (int i = 0; i < self->primitive->vertex_count; i++) {
    float position[3];
    if (!accessor_read(positions, self->used.places[i], position)) return;
    self->primitive->vertices[i].position = gltf_position(position);
  }
}

static vec3s unit_or(vec3s direction, vec3s fallback) {
  float length = glms_vec3_norm(direction);
  return isnormal(length) ? glms_vec3_divs(direction, length) : fallback;
}

// Exporters write zeros and NaNs for the normals of slivers, so those are worked out too.
static void read_normals(const vertex_reader *self) {
  const gltf_primitive *primitive = self->primitive;
  gltf_vertex *vertices = primitive->vertices;
  for (int i = 0; i < primitive->index_count; i += 3) {
    const int *corners = &primitive->indices[i];
    vec3s start = vertices[corners[0]].position;
    vec3s face = glms_vec3_cross(glms_vec3_sub(vertices[corners[1]].position, start),
                                 glms_vec3_sub(vertices[corners[2]].position, start));
    for (int j = 0; j < 3; j++)
      vertices[corners[j]].normal = glms_vec3_add(vertices[corners[j]].normal, face);
  }
  accessor normals;
  bool given = open_attribute(self, &self->attributes, "NORMAL", ACCESSOR_VEC3, &normals);
  for (int i = 0; i < primitive->vertex_count; i++) {
    float normal[3];
    vertices[i].normal = unit_or(vertices[i].normal, GLMS_ZUP);
    if (given && accessor_try(&normals, self->used.places[i], normal))
      vertices[i].normal = unit_or(gltf_direction(normal), vertices[i].normal);
  }
}

static void read_texcoords(const vertex_reader *self, const material_place *material) {
  accessor texcoords;
  if (!open_set(self, "TEXCOORD", material->texcoord_set, ACCESSOR_VEC2, &texcoords)) {
    if (self->reader->result->materials[material->material].image >= 0)
      element_warn(&self->attributes,
                   "TEXCOORD_%d is missing, so its image will not show; export "
                   "it with UVs",
                   material->texcoord_set);
    return;
  }
  for (int i = 0; i < self->primitive->vertex_count; i++) {
    float stored[2];
    if (!accessor_read(&texcoords, self->used.places[i], stored)) return;
    for (int j = 0; j < 2; j++) {
      const float *row = material->mapping[j];
      self->primitive->vertices[i].texcoord[j] = row[0] * stored[0] + row[1] * stored[1] + row[2];
    }
  }
}

static void read_colours(const vertex_reader *self) {
  accessor colours;
  bool given = open_set(self, "COLOR", 0, ACCESSOR_COLOUR, &colours);
  for (int i = 0; i < self->primitive->vertex_count; i++) {
    float colour[4] = {1, 1, 1, 1};
    if (given && !accessor_read(&colours, self->used.places[i], colour)) return;
    for (int j = 0; j < 4; j++) self->primitive->vertices[i].colour[j] = glm_clamp_zo(colour[j]);
  }
}

// Keeps the vertex's weights in order, and drops the least if there are too many.
static void add_weight(gltf_vertex *vertex, int bind, float weight) {
  int place = 0;
  while (place < GLTF_WEIGHTS - 1 && vertex->weights[place] > 0 && vertex->binds[place] != bind)
    place++;
  if (vertex->binds[place] == bind) weight += vertex->weights[place];
  if (weight <= vertex->weights[place]) return;
  for (; place > 0 && vertex->weights[place - 1] < weight; place--) {
    vertex->binds[place] = vertex->binds[place - 1];
    vertex->weights[place] = vertex->weights[place - 1];
  }
  vertex->binds[place] = bind;
  vertex->weights[place] = weight;
}

// Returns false if there is no such set, or after an error.
static bool read_weight_set(const vertex_reader *self, const mesh_binds *binds, int set) {
  accessor joints, weights;
  if (!open_set(self, "JOINTS", set, ACCESSOR_VEC4, &joints)) return false;
  if (!open_set(self, "WEIGHTS", set, ACCESSOR_VEC4, &weights))
    return element_fail(&self->attributes, NULL, "has JOINTS_%d but no WEIGHTS_%d", set, set);
  if (!element_spend(&self->attributes, (size_t)self->primitive->vertex_count, 8 * sizeof(float)))
    return false;
  joints.normalized = false;
  for (int i = 0; i < self->primitive->vertex_count; i++) {
    gltf_vertex *vertex = &self->primitive->vertices[i];
    int place = self->used.places[i];
    float joint[4], weight[4];
    if (!accessor_read(&joints, place, joint) || !accessor_read(&weights, place, weight))
      return false;
    for (int j = 0; j < 4; j++) {
      bool exists = joint[j] >= 0 && joint[j] < (float)binds->joint_count;
      int bind = binds->first_joint + (exists ? (int)joint[j] : 0);
      if (set == 0 && j == 0) vertex->binds[0] = bind; // for a vertex with no weight at all
      if (weight[j] < FLT_MIN) continue;
      if (!exists)
        return element_fail(&joints.source, NULL,
                            "has joint %.0f in element %d, but the skin has %d", (double)joint[j],
                            place, binds->joint_count);
      add_weight(vertex, bind, weight[j]);
    }
  }
  return true;
}

static void normalize_weights(gltf_vertex *vertex) {
  float sum = 0;
  for (int i = 0; i < GLTF_WEIGHTS; i++) sum += vertex->weights[i];
  if (sum == 0) sum = vertex->weights[0] = 1;
  for (int i = 0; i < GLTF_WEIGHTS; i++) vertex->weights[i] /= sum;
}

int gltf_add_bind(gltf *result, int node, mat4s inverse) {
  result->binds = grow_array(result->binds, result->bind_count, sizeof *result->binds);
  result->binds[result->bind_count] = (gltf_bind){node, inverse};
  return result->bind_count++;
}

static void read_weights(const vertex_reader *self, mesh_binds *binds) {
  gltf_primitive *primitive = self->primitive;
  int sets = 0;
  while (binds->joint_count && read_weight_set(self, binds, sets)) sets++;
  primitive->skinned = sets > 0;
  if (!primitive->skinned && binds->rigid < 0)
    binds->rigid = gltf_add_bind(self->reader->result, primitive->node, GLMS_MAT4_IDENTITY);
  for (int i = 0; i < primitive->vertex_count; i++) {
    if (!primitive->skinned) primitive->vertices[i].binds[0] = binds->rigid;
    normalize_weights(&primitive->vertices[i]);
  }
}

// Returns NULL if the target leaves that attribute alone.
static vec3s *read_offsets(const vertex_reader *self, const element *target, const char *name,
                           vec3s (*convert)(const float *)) {
  accessor values;
  if (!open_attribute(self, target, name, ACCESSOR_VEC3, &values)) return NULL;
  int count = self->primitive->vertex_count;
  vec3s *offsets = element_allocate(target, (size_t)count, sizeof *offsets);
  bool moves = false;
  for (int i = 0; offsets && i < count; i++) {
    float offset[3];
    if (!accessor_read(&values, self->used.places[i], offset)) break;
    offsets[i] = convert(offset);
    moves = moves || offset[0] != 0 || offset[1] != 0 || offset[2] != 0;
  }
  if (moves) return offsets;
  free(offsets);
  return NULL;
}

static void read_morphs(const vertex_reader *self, const element *source) {
  gltf_primitive *primitive = self->primitive;
  element targets = element_array(source, "targets");
  int count = element_length(&targets);
  if (!element_spend(&targets, (size_t)count, COST_OF_LOOKING)) return;
  primitive->morphs = allocate((size_t)count, sizeof *primitive->morphs);
  primitive->morph_count = count;
  for (int i = 0; i < count; i++) {
    element target = element_item(&targets, i);
    primitive->morphs[i].positions = read_offsets(self, &target, "POSITION", gltf_position);
    primitive->morphs[i].normals = read_offsets(self, &target, "NORMAL", gltf_direction);
  }
}

static void read_vertices(const vertex_reader *self, const element *source,
                          const accessor *positions, mesh_binds *binds) {
  gltf_primitive *primitive = self->primitive;
  const material_place *material = gltf_read_material(self->reader, source);
  primitive->vertices =
      element_allocate(source, (size_t)primitive->vertex_count, sizeof(gltf_vertex));
  if (!material || !primitive->vertices) return;
  primitive->material = material->material;
  read_positions(self, positions);
  read_normals(self);
  read_texcoords(self, material);
  read_colours(self);
  read_weights(self, binds);
  read_morphs(self, source);
}

bool gltf_read_primitive(gltf_reader *reader, const element *source, mesh_binds *binds,
                         gltf_primitive *primitive) {
  vertex_reader self = {reader, element_object(source, "attributes"), .primitive = primitive};
  if (!element_require(source, "attributes")) return false;
  if (!element_has(&self.attributes, "POSITION")) {
    element_warn(source, "it has no POSITION, so it is left out");
    return true;
  }
  accessor positions;
  if (!accessor_open(&reader->accessors, &self.attributes, "POSITION", ACCESSOR_VEC3, &positions))
    return false;
  self.used.in_file = positions.count;
  if (gltf_read_triangles(reader, source, &self.used, primitive) && primitive->index_count)
    read_vertices(&self, source, &positions, binds);
  free(self.used.places);
  return !reader->document.failed;
}
