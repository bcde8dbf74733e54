#include "gltf/reader/nodes.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NODES = 65536, MOST_DEPTH = 1024 };

// A node's place in the file's trees, by the file's indices.
typedef struct tree_node {
  int parent, root;
  bool wanted; // of a root: its tree holds part of the scene, or a joint that the scene needs
} tree_node;

static bool find_parents(gltf_document *document, tree_node *tree, int count) {
  for (int i = 0; i < count; i++) tree[i].parent = -1;
  for (int i = 0; i < count && !document->failed; i++) {
    element node = document_item(document, "nodes", i), children = element_array(&node, "children");
    for (int j = 0; j < element_length(&children); j++) {
      int child = element_index_at(&children, j, "nodes");
      if (child < 0) return false;
      if (tree[child].parent >= 0)
        return element_fail(&children, NULL, "has nodes[%d], which is already a child of nodes[%d]",
                            child, tree[child].parent);
      tree[child].parent = i;
    }
  }
  return !document->failed;
}

static bool find_roots(gltf_document *document, tree_node *tree, int count) {
  for (int i = 0; i < count; i++) {
    int root = i, depth = 1;
    for (; tree[root].parent >= 0 && tree[root].parent != i && depth <= MOST_DEPTH; depth++)
      root = tree[root].parent;
    tree[i].root = root;
    if (tree[root].parent < 0 && depth <= MOST_DEPTH) continue;
    element node = document_item(document, "nodes", i);
    if (tree[root].parent == i) return element_fail(&node, NULL, "is its own ancestor");
    return element_refuse(&node,
                          "it lies more than %d nodes deep, which is the limit, or below a "
                          "loop; flatten the hierarchy, and export it again",
                          MOST_DEPTH);
  }
  return true;
}

// A file that names no default scene shows its first, and one with no scenes shows every node.
static bool mark_scene(gltf_reader *reader, const tree_node *tree, int count) {
  gltf_document *document = &reader->document;
  element root = document_root(document);
  int chosen = element_index(&root, "scene", "scenes");
  bool has_scenes = document_count(document, "scenes") > 0;
  if (has_scenes) {
    element scene = document_item(document, "scenes", SDL_max(chosen, 0));
    element nodes = element_array(&scene, "nodes");
    for (int i = 0; i < element_length(&nodes); i++) {
      int node = element_index_at(&nodes, i, "nodes");
      if (node >= 0) reader->nodes[node].shown = true;
    }
  }
  for (int i = 0; i < count; i++) {
    int above = i;
    while (above >= 0 && !reader->nodes[above].shown) above = tree[above].parent;
    reader->nodes[i].shown = above >= 0 || !has_scenes;
  }
  return !document->failed;
}

// Some exporters leave a skin's joints out of the scene.
static bool mark_wanted_trees(gltf_reader *reader, tree_node *tree, int count) {
  gltf_document *document = &reader->document;
  bool *used = allocate((size_t)document_count(document, "skins"), sizeof *used);
  for (int i = 0; i < count; i++) {
    if (!reader->nodes[i].shown) continue;
    tree[tree[i].root].wanted = true;
    element node = document_item(document, "nodes", i);
    int index = element_index(&node, "skin", "skins");
    if (index < 0 || used[index]) continue;
    used[index] = true;
    element skin = document_item(document, "skins", index), joints = element_array(&skin, "joints");
    for (int j = 0; j < element_length(&joints); j++) {
      int joint = element_index_at(&joints, j, "nodes");
      if (joint >= 0) tree[tree[joint].root].wanted = true;
    }
  }
  free(used);
  return !document->failed;
}

// Gives an axis that is scaled to nothing a direction square to the other two.
static void complete_axes(mat3s *axes) {
  for (int i = 0; i < 3; i++) {
    if (glms_vec3_norm2(axes->col[i]) > 0) continue;
    vec3s next = axes->col[(i + 1) % 3], last = axes->col[(i + 2) % 3];
    vec3s across = glms_vec3_cross(next, last), other = glms_vec3_add(next, last);
    if (glms_vec3_norm2(across) == 0)
      across = glms_vec3_cross(other, fabsf(other.x) < 0.5F ? GLMS_XUP : GLMS_YUP);
    if (glms_vec3_norm2(across) == 0) across = GLMS_MAT3_IDENTITY.col[i];
    axes->col[i] = glms_vec3_normalize(across);
  }
}

static gltf_joint decompose(const element *node, mat4s matrix) {
  gltf_joint joint = {.translation = glms_vec3(matrix.col[3])};
  mat3s axes = glms_mat4_pick3(matrix);
  for (int i = 0; i < 3; i++) {
    float length = joint.scale.raw[i] = glms_vec3_norm(axes.col[i]);
    axes.col[i] = length > 0 ? glms_vec3_divs(axes.col[i], length) : GLMS_VEC3_ZERO;
  }
  complete_axes(&axes);
  if (glms_mat3_det(axes) < 0) { // a mirror: the file's x takes it, as in other readers
    joint.scale.y = -joint.scale.y;
    axes.col[1] = glms_vec3_negate(axes.col[1]);
  }
  joint.rotation = glms_quat_normalize(glms_mat3_quat(axes));
  for (int i = 0; i < 3; i++) {
    if (fabsf(glms_vec3_dot(axes.col[i], axes.col[(i + 1) % 3])) > 0.01F)
      element_warn(node, "its matrix shears, which glTF forbids, so it will be out of shape; apply "
                         "the object's transform, and export it again");
  }
  return joint;
}

static gltf_joint read_joint(const element *node) {
  if (element_has(node, "matrix")) {
    float matrix[16] = {0};
    element_numbers(node, "matrix", matrix, 16);
    return decompose(node, gltf_matrix(matrix));
  }
  float translation[3] = {0}, rotation[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
  element_numbers(node, "translation", translation, 3);
  element_numbers(node, "rotation", rotation, 4);
  element_numbers(node, "scale", scale, 3);
  versors turn = {{rotation[2], rotation[0], rotation[1], rotation[3]}};
  return (gltf_joint){gltf_position(translation), gltf_direction(scale), glms_quat_normalize(turn)};
}

static void add_tree(gltf_reader *reader, int index, int parent) {
  gltf *result = reader->result;
  element node = document_item(&reader->document, "nodes", index);
  int place = reader->nodes[index].node = result->node_count++;
  result->nodes[place] = (gltf_node){
      .name = gltf_copy_name(&node), .parent = parent, .in_file = index, .rest = read_joint(&node)};
  element children = element_array(&node, "children");
  for (int i = 0; i < element_length(&children); i++)
    add_tree(reader, element_index_at(&children, i, "nodes"), place);
}

static bool mark_bones(gltf_reader *reader) {
  gltf_document *document = &reader->document;
  for (int i = 0; i < document_count(document, "skins"); i++) {
    element skin = document_item(document, "skins", i), joints = element_array(&skin, "joints");
    for (int j = 0; j < element_length(&joints); j++) {
      int joint = element_index_at(&joints, j, "nodes");
      if (joint < 0) return false;
      int node = reader->nodes[joint].node;
      if (node >= 0) reader->result->nodes[node].is_bone = true;
    }
  }
  return !document->failed;
}

bool gltf_read_nodes(gltf_reader *reader) {
  gltf_document *document = &reader->document;
  int count = document_count(document, "nodes");
  if (count > MOST_NODES)
    return document_fail(document, 0,
                         "it has %d nodes, and the limit is %d; export only the character", count,
                         MOST_NODES);
  reader->nodes = allocate((size_t)count, sizeof *reader->nodes);
  reader->result->nodes = allocate((size_t)count, sizeof(gltf_node));
  for (int i = 0; i < count; i++) reader->nodes[i].node = -1;
  tree_node *tree = allocate((size_t)count, sizeof *tree);
  bool sound = find_parents(document, tree, count) && find_roots(document, tree, count) &&
               mark_scene(reader, tree, count) && mark_wanted_trees(reader, tree, count);
  for (int i = 0; sound && i < count; i++) {
    if (tree[i].wanted) add_tree(reader, i, -1);
  }
  free(tree);
  return sound && mark_bones(reader);
}
