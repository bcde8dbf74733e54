#include "export/character.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/text.h"
#include "export/channels.h"
#include "export/meshes.h"
#include "export/scene_lines.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// In all of a file's morph targets: their vertices, at 24 bytes each, and their keys' weights.
enum { MOST_MORPHED_VERTICES = 44000000, MOST_WEIGHTS = 1000000000, NO_PARENT = -1 };

typedef struct exporter {
  glb *file;
  const simulation *run;
  const keyframes *frames;
  material_list materials;
  channel_writer channels;
  mat4s *places; // room for one node's matrix at each key
} exporter;

static int add_node(exporter *self, const char *name, int parent) {
  int node = glb_append(self->file->root, "nodes", json_pack("{s:o}", "name", glb_text(name)));
  if (parent == NO_PARENT) {
    glb_append(glb_item(self->file, "scenes", 0), "nodes", json_integer(node));
  } else {
    glb_append(glb_item(self->file, "nodes", parent), "children", json_integer(node));
  }
  return node;
}

static void set_index(exporter *self, int node, const char *key, int index) {
  json_object_set_new(glb_item(self->file, "nodes", node), key, json_integer(index));
}

// ---- Bones and tags ----------------------------------------------------------------------------

// A parent that is scaled to nothing takes its children with it, wherever they are.
static mat4s bone_from_parent(const md25_part *part, int bone) {
  mat4s place = glb_transform(&part->bones[bone]);
  int parent = part->mesh->bones[bone].parent;
  if (parent < 0) return place;
  mat4s above = glb_transform(&part->bones[parent]);
  if (fabsf(glms_mat4_det(above)) < 1e-18F) return glms_mat4_identity();
  return glms_mat4_mul(glms_mat4_inv(above), place);
}

// With every bone at the origin, the palette is the inverse of the pose that the mesh is bound in.
static int add_inverse_binds(exporter *self, const md25_mesh *mesh) {
  md25_transform origins[MD25_MAX_BONES], palette[MD25_MAX_BONES];
  mat4s inverses[MD25_MAX_BONES];
  for (int i = 0; i < mesh->bone_count; i++)
    origins[i] = (md25_transform){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}}};
  self->run->api->part_palette(&(md25_part){.mesh = mesh, .bones = origins}, palette,
                               MD25_MAX_BONES);
  for (int i = 0; i < mesh->bone_count; i++) inverses[i] = glb_transform(&palette[i]);
  return glb_add_accessor(
      self->file, (glb_array){inverses, mesh->bone_count, 16, GLB_FLOAT, GLB_UNBOUND, false});
}

// Returns the index of the glTF's skin.
static int add_skeleton(exporter *self, const shown_model *model, int root) {
  const md25_mesh *mesh = model->mesh;
  json_t *skin = json_pack("{s:i}", "inverseBindMatrices", add_inverse_binds(self, mesh));
  int nodes[MD25_MAX_BONES];
  for (int bone = 0; bone < mesh->bone_count; bone++) {
    int parent = mesh->bones[bone].parent;
    nodes[bone] = add_node(self, mesh->bones[bone].name, parent < 0 ? root : nodes[parent]);
    glb_append(skin, "joints", json_integer(nodes[bone]));
    for (int key = 0; key < self->frames->key_count; key++)
      self->places[key] = bone_from_parent(model->posed[key], bone);
    channels_move_node(&self->channels, nodes[bone], self->places, NULL);
  }
  return glb_append(self->file->root, "skins", skin);
}

static void add_tags(exporter *self, const shown_model *model, int root) {
  const md25_api *api = self->run->api;
  const char *name = NULL;
  for (int i = model->mesh->bone_count; (name = api->mesh_attachment(model->mesh, i)); i++) {
    for (int key = 0; key < self->frames->key_count; key++) {
      md25_part unplaced = *model->posed[key];
      mat4s place = GLMS_MAT4_IDENTITY_INIT;
      memcpy(unplaced.matrix, &place, sizeof unplaced.matrix);
      float found[16];
      if (api->part_attachment(&unplaced, name, found)) memcpy(&place, found, sizeof found);
      self->places[key] = glb_matrix(place);
    }
    channels_move_node(&self->channels, add_node(self, name, root), self->places, NULL);
  }
}

// ---- Models ------------------------------------------------------------------------------------

// A part's node has its name, and for any model but its default that model's too.
static int add_part_node(exporter *self, const shown_model *model) {
  const md25_part *part = model->posed[0];
  bool is_default =
      self->run->api->character_part(self->run->character, part->index)->mesh == model->mesh;
  char *name = is_default ? text_copy(part->name)
                          : text_format("%s %s", part->name, path_file_name(model->mesh->path));
  int node = add_node(self, name, NO_PARENT);
  free(name);
  for (int key = 0; key < self->frames->key_count; key++) {
    mat4s place;
    memcpy(&place, model->posed[key]->matrix, sizeof place);
    self->places[key] = glb_matrix(place);
  }
  channels_move_node(&self->channels, node, self->places, model->shows);
  return node;
}

// Takes over the text.
static void add_extra(exporter *self, int mesh, const char *key, char *text) {
  json_t *extras = json_object_get(glb_item(self->file, "meshes", mesh), "extras");
  json_object_set_new(extras, key, json_string(text));
  free(text);
}

static void add_model(exporter *self, const shown_model *model) {
  int root = add_part_node(self, model), holder = root;
  if (model->mesh->bone_count > 0) { // a skinned mesh follows its bones, and belongs at the top
    holder = add_node(self, path_file_name(model->mesh->path), NO_PARENT);
    set_index(self, holder, "skin", add_skeleton(self, model, root));
  }
  int mesh = mesh_add(self->file, &self->materials, self->run->api, model);
  set_index(self, holder, "mesh", mesh);
  channels_blend_targets(&self->channels, holder, model);
  add_tags(self, model, root);

  const keyframes *frames = self->frames;
  const search_path *search = self->materials.search;
  if (frames->animation_count == 0 || !frames->animations[0].scene) return;
  if (model->target_count > 0)
    add_extra(self, mesh, GLTF_SIDECAR_KEY, scene_lines_of_model(search, self->run, model));
  if (mesh == 0)
    add_extra(self, mesh, GLTF_ANIMATIONS_KEY, scene_lines_of_animations(search, frames));
}

static bool check_size(const shown_model *models, int count, const keyframes *frames) {
  if (count == 0) return FAIL(NULL, 0, "nothing shows in this view, so there is nothing to export");
  int64_t vertices = 0, weights = 0;
  for (int i = 0; i < count; i++) {
    vertices += (int64_t)models[i].target_count * models[i].mesh->vertex_count;
    weights += (int64_t)models[i].target_count * frames->key_count;
  }
  return (vertices <= MOST_MORPHED_VERTICES && weights <= MOST_WEIGHTS) ||
         FAIL(NULL, 0,
              "its morph targets would pass the limit of %d vertices or %d weights; export less, "
              "with --scene or --seconds",
              MOST_MORPHED_VERTICES, MOST_WEIGHTS);
}

bool export_character(glb *file, const search_path *search, const simulation *run,
                      const keyframes *frames) {
  int count = 0;
  shown_model *models = shown_models_find(frames, &count);
  bool fits = check_size(models, count, frames);
  if (fits) {
    exporter self = {file,
                     run,
                     frames,
                     .materials = {.search = search},
                     .channels = channels_begin(file, frames),
                     .places = allocate((size_t)frames->key_count, sizeof(mat4s))};
    for (int i = 0; i < count; i++) add_model(&self, &models[i]);
    channels_fill_empty(&self.channels, 0);
    free(self.places);
    free(self.channels.times);
    free(self.materials.skins);
  }
  shown_models_free(models, count);
  return fits;
}
