#include "gltf/reader/meshes.h"

#include "base/memory.h"
#include "gltf/posing.h"
#include "gltf/reader/primitives.h"

#include <stdlib.h>

// What it costs to show a primitive, however small, in bytes. Many nodes may show one mesh.
enum { COST_OF_PRIMITIVE = 4096 };

static bool read_skin(gltf_reader *reader, int index, mesh_binds *binds) {
  element skin = document_item(&reader->document, "skins", index);
  element joints = element_array(&skin, "joints");
  int count = element_length(&joints);
  if (!count) return element_fail(&skin, NULL, "has no joints");
  if (!element_spend(&skin, (size_t)count, sizeof(gltf_bind))) return false;
  accessor inverses = {.count = count};
  if (element_has(&skin, "inverseBindMatrices") &&
      !accessor_open(&reader->accessors, &skin, "inverseBindMatrices", ACCESSOR_MAT4, &inverses))
    return false;
  if (inverses.count < count)
    return element_fail(&skin, NULL, "has %d joints, but only %d inverseBindMatrices", count,
                        inverses.count);
  *binds = (mesh_binds){.first_joint = reader->result->bind_count, .joint_count = count};
  for (int i = 0; i < count; i++) {
    float inverse[16] = {[0] = 1, [5] = 1, [10] = 1};
    if (inverses.bytes && !accessor_read(&inverses, i, inverse)) return false;
    int node = reader->nodes[element_index_at(&joints, i, "nodes")].node;
    gltf_add_bind(reader->result, node, gltf_matrix(inverse));
  }
  return true;
}

// Gives a node's morphs their places in a pose, and their weights at rest.
static bool read_morph_weights(gltf *result, const element *node, const element *mesh,
                               node_place *place) {
  const element *owner = element_has(node, "weights") ? node : mesh;
  element weights = element_array(owner, "weights");
  if (!place->morph_count) return true;
  for (int i = 0; i < place->morph_count; i++) {
    result->morph_weights = grow_array(result->morph_weights, result->morph_count, sizeof(float));
    result->morph_weights[result->morph_count++] = 0;
  }
  if (element_length(&weights))
    element_numbers(owner, "weights", result->morph_weights + place->first_morph,
                    place->morph_count);
  return !node->document->failed;
}

// Extras may hold anything, so what is not text is passed over.
static char *copy_extra(const element *mesh, const json_t *value) {
  bool kept = json_is_string(value) && element_spend(mesh, json_string_length(value) + 1, 1);
  return kept ? text_copy(json_string_value(value)) : NULL;
}

static void read_extras(gltf *result, const element *mesh, gltf_primitive *primitive) {
  const json_t *extras = json_object_get(mesh->json, "extras");
  const json_t *names = json_object_get(extras, "targetNames");
  if (!result->animation_lines)
    result->animation_lines = copy_extra(mesh, json_object_get(extras, GLTF_ANIMATIONS_KEY));
  primitive->sidecar = copy_extra(mesh, json_object_get(extras, GLTF_SIDECAR_KEY));
  for (int i = 0; primitive->sidecar && i < primitive->morph_count; i++)
    primitive->morphs[i].name = copy_extra(mesh, json_array_get(names, (size_t)i));
}

static bool read_mesh(gltf_reader *reader, const element *node, const element *mesh,
                      mesh_binds binds, node_place *place) {
  gltf *result = reader->result;
  element primitives = element_array(mesh, "primitives");
  if (!element_require(mesh, "primitives") ||
      !element_spend(node, (size_t)element_length(&primitives), COST_OF_PRIMITIVE))
    return false;
  place->first_morph = result->morph_count;
  for (int i = 0; i < element_length(&primitives); i++) {
    element source = element_item(&primitives, i), targets = element_array(&source, "targets");
    place->morph_count = SDL_max(place->morph_count, element_length(&targets));
    gltf_primitive primitive = {.node = place->node, .first_morph = place->first_morph};
    bool read = gltf_read_primitive(reader, &source, &binds, &primitive);
    if (primitive.index_count) { // even after an error, so that it is freed with the rest
      primitive.name = gltf_copy_name(mesh);
      read_extras(result, mesh, &primitive);
      result->primitives =
          grow_array(result->primitives, result->primitive_count, sizeof primitive);
      result->primitives[result->primitive_count++] = primitive;
    } else {
      free(primitive.indices);
    }
    if (!read) return false;
  }
  return element_spend(node, (size_t)place->morph_count, 4 * sizeof(float)) &&
         read_morph_weights(result, node, mesh, place);
}

// `skins` has the binds of each skin that has been read.
static bool read_node_mesh(gltf_reader *reader, int index, mesh_binds *skins) {
  gltf_document *document = &reader->document;
  element node = document_item(document, "nodes", index);
  int shows = element_index(&node, "mesh", "meshes"), skin = element_index(&node, "skin", "skins");
  if (shows < 0) return !document->failed;
  if (element_extension(&node, "EXT_mesh_gpu_instancing").json)
    element_warn(&node, "its instances are read as one; export it without EXT_mesh_gpu_instancing");
  if (skin >= 0 && !skins[skin].joint_count && !read_skin(reader, skin, &skins[skin])) return false;
  mesh_binds binds = skin >= 0 ? skins[skin] : (mesh_binds){0};
  binds.rigid = -1;
  element mesh = document_item(document, "meshes", shows);
  return read_mesh(reader, &node, &mesh, binds, &reader->nodes[index]);
}

// A mirror turns a triangle's winding round, so those that are mirrored at rest are turned back.
static void unmirror_triangles(gltf *result) {
  gltf_pose rest = gltf_pose_create(result);
  mat4s *placed = allocate((size_t)result->node_count, sizeof *placed);
  gltf_place_nodes(result, &rest, placed);
  for (int i = 0; i < result->primitive_count; i++) {
    const gltf_primitive *primitive = &result->primitives[i];
    for (int j = 0; j < primitive->index_count; j += 3) {
      int *corners = &primitive->indices[j], second = corners[1];
      const gltf_bind *bind = &result->binds[primitive->vertices[corners[0]].binds[0]];
      if ((glms_mat3_det(glms_mat4_pick3(placed[bind->node])) < 0) ==
          (glms_mat3_det(glms_mat4_pick3(bind->inverse)) < 0))
        continue;
      corners[1] = corners[2];
      corners[2] = second;
    }
  }
  free(placed);
  gltf_pose_free(&rest);
}

bool gltf_read_meshes(gltf_reader *reader) {
  gltf_document *document = &reader->document;
  gltf *result = reader->result;
  reader->materials =
      allocate((size_t)document_count(document, "materials") + 1, sizeof(material_place));
  reader->images = allocate((size_t)document_count(document, "images"), sizeof(int));
  mesh_binds *skins = allocate((size_t)document_count(document, "skins"), sizeof *skins);
  for (int i = 0; i < result->node_count && !document->failed; i++) {
    int index = result->nodes[i].in_file;
    if (reader->nodes[index].shown) read_node_mesh(reader, index, skins);
  }
  free(skins);
  if (!result->morph_weights) result->morph_weights = allocate(0, sizeof(float));
  if (!document->failed) unmirror_triangles(result);
  return !document->failed;
}
