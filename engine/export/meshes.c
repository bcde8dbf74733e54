#include "export/meshes.h"

#include "base/memory.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>

// Vertices, in glTF's axes. One block holds both arrays.
typedef struct shape {
  vec3s *positions, *normals;
} shape;

static void place_vertex(shape *self, int index, const float *position, const float *normal) {
  self->positions[index] = glb_position(position);
  vec3s direction = glb_direction(normal);
  self->normals[index] =
      glms_vec3_norm(direction) > 1e-4F ? glms_vec3_normalize(direction) : GLMS_YUP;
}

// A skeletal model has only the shape that it is bound in.
static shape shape_of_pose(const md25_api *api, const md25_mesh *mesh, int pose) {
  int count = mesh->vertex_count;
  shape self = {.positions = allocate(2 * (size_t)count, sizeof(vec3s))};
  self.normals = self.positions + count;
  if (mesh->bone_count > 0) {
    for (int i = 0; i < count; i++)
      place_vertex(&self, i, mesh->rigged[i].position, mesh->rigged[i].normal);
    return self;
  }
  md25_part part = {.mesh = mesh, .weight_count = 1, .weights = {{pose, 1}}};
  md25_vertex *vertices = allocate((size_t)count, sizeof *vertices);
  api->part_vertices(&part, vertices, count);
  for (int i = 0; i < count; i++) place_vertex(&self, i, vertices[i].position, vertices[i].normal);
  free(vertices);
  return self;
}

static json_t *add_shape(glb *file, shape vertices, int count) {
  glb_array positions = {vertices.positions, count, 3, GLB_FLOAT, GLB_VERTICES, true};
  glb_array normals = {vertices.normals, count, 3, GLB_FLOAT, GLB_VERTICES, false};
  int position = glb_add_accessor(file, positions), normal = glb_add_accessor(file, normals);
  return json_pack("{s:i,s:i}", "POSITION", position, "NORMAL", normal);
}

// ---- Morph targets -----------------------------------------------------------------------------

// Blender would rename a target whose name is empty or taken, so that gets its pose's number.
static json_t *name_target(name_set *taken, const md25_mesh *mesh, int pose) {
  char *name = text_copy(mesh->poses[pose].name);
  text_sanitize(name);
  bool serves = *name && name_set_add(taken, name);
  json_t *text =
      serves ? json_string(name) : json_sprintf("%s" GLTF_POSE_NUMBER_MARK "%d", name, pose);
  free(name);
  return text;
}

static json_t *add_targets(glb *file, const md25_api *api, const shown_model *model, shape base,
                           json_t *extras) {
  const md25_mesh *mesh = model->mesh;
  json_t *targets = json_array();
  name_set taken = {0};
  for (int pose = 0; pose < mesh->pose_count; pose++) {
    if (model->targets[pose] < 0) continue;
    shape moved = shape_of_pose(api, mesh, pose);
    for (int i = 0; i < mesh->vertex_count; i++) {
      moved.positions[i] = glms_vec3_sub(moved.positions[i], base.positions[i]);
      moved.normals[i] = glms_vec3_sub(moved.normals[i], base.normals[i]);
    }
    json_array_append_new(targets, add_shape(file, moved, mesh->vertex_count));
    glb_append(extras, "targetNames", name_target(&taken, mesh, pose));
    free(moved.positions);
  }
  name_set_clear(&taken);
  return targets;
}

static json_t *rest_weights(const shown_model *model) {
  const md25_part *rest = model->posed[0];
  float *weights = allocate((size_t)model->target_count, sizeof *weights);
  for (int i = 0; i < rest->weight_count; i++)
    weights[model->targets[rest->weights[i].pose]] += rest->weights[i].weight;
  json_t *numbers = glb_numbers(weights, model->target_count);
  free(weights);
  return numbers;
}

// ---- Bones' weights ----------------------------------------------------------------------------

// glTF lets a vertex name a bone only once, and wants bone 0 wherever the weight is 0.
static void merge_weights(const md25_rigged_vertex *vertex, uint8_t *bones, uint8_t *weights) {
  for (int i = 0; i < 4 && vertex->weights[i] > 0; i++) {
    int slot = 0;
    while (weights[slot] > 0 && bones[slot] != vertex->bones[i]) slot++;
    bones[slot] = vertex->bones[i];
    weights[slot] = (uint8_t)(weights[slot] + vertex->weights[i]);
  }
}

static void add_bone_weights(glb *file, const md25_mesh *mesh, json_t *attributes) {
  int count = mesh->vertex_count;
  uint8_t *bones = allocate((size_t)count, 4), *weights = allocate((size_t)count, 4);
  for (int i = 0; i < count; i++) merge_weights(&mesh->rigged[i], &bones[4 * i], &weights[4 * i]);
  int joints = glb_add_accessor(file, (glb_array){bones, count, 4, GLB_BYTE, GLB_VERTICES, false});
  int shares =
      glb_add_accessor(file, (glb_array){weights, count, 4, GLB_BYTE, GLB_VERTICES, false});
  json_object_set_new(glb_item(file, "accessors", shares), "normalized", json_true());
  json_object_set_new(attributes, "JOINTS_0", json_integer(joints));
  json_object_set_new(attributes, "WEIGHTS_0", json_integer(shares));
  free(bones);
  free(weights);
}

// ---- The mesh ----------------------------------------------------------------------------------

// glTF's faces wind anticlockwise.
static int add_indices(glb *file, const md25_mesh *mesh, md25_surface surface) {
  uint32_t *indices = allocate((size_t)surface.index_count, sizeof *indices);
  for (int i = 0; i < surface.index_count; i++) {
    int corner = i % 3, from = mesh->clockwise ? i - corner + (2 - corner) : i;
    indices[i] = mesh->indices[surface.first_index + from];
  }
  int accessor = glb_add_accessor(
      file, (glb_array){indices, surface.index_count, 1, GLB_INT, GLB_INDICES, false});
  free(indices);
  return accessor;
}

int mesh_add(glb *file, material_list *materials, const md25_api *api, const shown_model *model) {
  const md25_mesh *mesh = model->mesh;
  const md25_part *rest = model->posed[0];
  shape base = shape_of_pose(api, mesh, rest->weights[0].pose);
  json_t *attributes = add_shape(file, base, mesh->vertex_count), *extras = json_object();
  glb_array texcoords = {mesh->texcoords, mesh->vertex_count, 2, GLB_FLOAT, GLB_VERTICES, false};
  json_object_set_new(attributes, "TEXCOORD_0", json_integer(glb_add_accessor(file, texcoords)));
  if (mesh->bone_count > 0) add_bone_weights(file, mesh, attributes);
  json_t *targets = model->target_count > 0 ? add_targets(file, api, model, base, extras) : NULL;
  free(base.positions);

  json_t *made = json_pack("{s:o,s:o,s:o*}", "name", glb_text(path_file_name(mesh->path)), "extras",
                           extras, "weights", targets ? rest_weights(model) : NULL);
  for (int i = 0; i < mesh->surface_count; i++) {
    if (!shown_model_draws_surface(rest, i)) continue;
    int indices = add_indices(file, mesh, mesh->surfaces[i]);
    int material = material_of_skin(materials, file, &rest->skins[i]);
    glb_append(made, "primitives",
               json_pack("{s:O,s:i,s:i,s:O*}", "attributes", attributes, "indices", indices,
                         "material", material, "targets", targets));
  }
  json_decref(attributes);
  json_decref(targets);
  return glb_append(file->root, "meshes", made);
}
