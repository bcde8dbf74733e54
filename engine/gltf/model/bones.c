#include "gltf/model/bones.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { POSES_TRIED = 24 };

static const float tolerance = 7e-4F; // as a share of the model's size

// ---- The rest pose -----------------------------------------------------------------------------

static bool can_invert(mat4s matrix) {
  return isnormal(glms_mat4_det(matrix));
}

static bool nearly_equal(mat4s a, mat4s b) {
  for (int i = 0; i < 4; i++) {
    float length = glms_vec4_norm(a.col[i]);
    if (!(glms_vec4_distance(a.col[i], b.col[i]) <= 1e-4F * length)) return false;
  }
  return true;
}

// Any shear is lost.
static gltf_joint joint_of(mat4s matrix) {
  gltf_joint joint = {glms_vec3(matrix.col[3]), GLMS_VEC3_ONE, GLMS_QUAT_IDENTITY};
  if (!can_invert(matrix)) return joint;
  joint.scale = glms_decompose_scalev(matrix);
  if (glms_mat4_det(matrix) < 0) joint.scale.x *= -1;
  for (int i = 0; i < 3; i++) matrix.col[i] = glms_vec4_divs(matrix.col[i], joint.scale.raw[i]);
  joint.rotation = glms_quat_normalize(glms_mat4_quat(matrix));
  return joint;
}

// Gives each bound bone the joint that puts it where it was bound, and places the others.
static void settle(model_bones *self) {
  for (model_bone *bone = self->items; bone < self->items + self->count; bone++) {
    mat4s above = bone->parent < 0 ? GLMS_MAT4_IDENTITY : self->items[bone->parent].placed;
    if (bone->bound && can_invert(above))
      bone->rest = joint_of(glms_mat4_mul(glms_mat4_inv(above), bone->placed));
    bone->placed = glms_mat4_mul(above, gltf_joint_matrix(&bone->rest));
  }
}

// The bone that moves with a node, and rests at `placed`.
static int claim_bone(model_bones *self, const gltf *file, int node, mat4s placed) {
  if (!self->items[node].bound) {
    self->items[node].bound = true;
    self->items[node].placed = placed;
  }
  if (nearly_equal(self->items[node].placed, placed)) return node;
  for (int i = file->node_count; i < self->count; i++) {
    if (self->items[i].parent == node && nearly_equal(self->items[i].placed, placed)) return i;
  }
  self->items = reallocate(self->items, (size_t)self->count + 1, sizeof *self->items);
  self->items[self->count] = (model_bone){node, joint_of(GLMS_MAT4_IDENTITY), placed, true};
  return self->count++;
}

// Of two binds, the one to place a mesh by: one whose node is bound already, or else the higher.
static bool anchors_better(const model_bones *self, const gltf_bind *a, const gltf_bind *b) {
  bool a_bound = self->items[a->node].bound, b_bound = self->items[b->node].bound;
  return a_bound != b_bound ? a_bound : a->node < b->node;
}

static binding bind_primitive(model_bones *self, const gltf *file,
                              const gltf_primitive *primitive) {
  binding result = {GLMS_MAT4_IDENTITY, allocate((size_t)file->bind_count + 1, sizeof(int))};
  bool *used = allocate((size_t)file->bind_count + 1, sizeof *used);
  const gltf_bind *anchor = NULL;
  for (int i = 0; i < primitive->vertex_count; i++) {
    const gltf_vertex *vertex = &primitive->vertices[i];
    for (int k = 0; k < IQM_WEIGHTS && vertex->weights[k] > 0; k++) {
      const gltf_bind *bind = &file->binds[vertex->binds[k]];
      used[vertex->binds[k]] = true;
      if (!anchor || anchors_better(self, bind, anchor)) anchor = bind;
    }
  }
  if (anchor) result.to_model = glms_mat4_mul(self->items[anchor->node].placed, anchor->inverse);
  for (int i = 0; i < file->bind_count; i++) {
    const gltf_bind *bind = &file->binds[i];
    result.bones[i] = bind->node;
    if (!used[i] || !can_invert(bind->inverse)) continue;
    result.bones[i] = claim_bone(self, file, bind->node,
                                 glms_mat4_mul(result.to_model, glms_mat4_inv(bind->inverse)));
  }
  free(used);
  return result;
}

model_bones bones_create(const gltf *file) {
  model_bones bones = {allocate((size_t)file->node_count + 1, sizeof(model_bone)), file->node_count,
                       allocate((size_t)file->primitive_count + 1, sizeof(binding)),
                       file->primitive_count};
  for (int i = 0; i < file->node_count; i++) {
    bones.items[i] = (model_bone){.parent = file->nodes[i].parent, .rest = file->nodes[i].rest};
    vec3s *scale = &bones.items[i].rest.scale;
    if (glms_vec3_min(glms_vec3_abs(*scale)) < 1e-6F) *scale = GLMS_VEC3_ONE; // a clip may show it
  }
  settle(&bones);
  for (int rigid = 0; rigid < 2; rigid++) { // those hang wherever the skins leave their nodes
    for (int i = 0; i < file->primitive_count; i++) {
      if (file->primitives[i].skinned == rigid) continue;
      bones.bindings[i] = bind_primitive(&bones, file, &file->primitives[i]);
    }
    settle(&bones);
  }
  return bones;
}

void bones_free(model_bones *self) {
  for (int i = 0; i < self->binding_count; i++) free(self->bindings[i].bones);
  free(self->bindings);
  free(self->items);
  *self = (model_bones){0};
}

// ---- Vertices ----------------------------------------------------------------------------------

// Rounds the running total, so that the bytes add up.
static void weigh(const gltf_vertex *from, const int *bones, bound_vertex *to) {
  float total = 0, so_far = 0;
  for (int k = 0; k < IQM_WEIGHTS; k++) total += from->weights[k];
  for (int k = 0, given = 0; k < IQM_WEIGHTS && from->weights[k] > 0; k++) {
    so_far += from->weights[k];
    to->bones[k] = bones[from->binds[k]];
    to->weights[k] = (uint8_t)(lroundf(UINT8_MAX * so_far / total) - given);
    given += to->weights[k];
  }
}

bound_vertex *bones_bind(const model_bones *self, const gltf *file, int primitive,
                         const gltf_pose *shape) {
  const gltf_primitive *source = &file->primitives[primitive];
  const binding *hung = &self->bindings[primitive];
  mat4s for_normals = can_invert(hung->to_model)
                          ? glms_mat4_transpose(glms_mat4_inv(hung->to_model))
                          : GLMS_MAT4_IDENTITY;
  bound_vertex *bound = allocate((size_t)source->vertex_count + 1, sizeof *bound);
  for (int i = 0; i < source->vertex_count; i++) {
    vec3s position = source->vertices[i].position, normal = source->vertices[i].normal;
    for (int k = 0; k < source->morph_count; k++) {
      const gltf_morph *morph = &source->morphs[k];
      float weight = shape->morph_weights[source->first_morph + k];
      if (morph->positions) position = glms_vec3_muladds(morph->positions[i], weight, position);
      if (morph->normals) normal = glms_vec3_muladds(morph->normals[i], weight, normal);
    }
    bound[i].position = glms_mat4_mulv3(hung->to_model, position, 1);
    bound[i].normal = glms_vec3_normalize(glms_mat4_mulv3(for_normals, normal, 0));
    weigh(&source->vertices[i], hung->bones, &bound[i]);
  }
  return bound;
}

// ---- Whether they are enough -------------------------------------------------------------------

static bool morphs_move(const gltf *file, const timing *times, const gltf_pose *first) {
  gltf_pose pose = gltf_pose_create(file);
  bool move = false;
  for (int i = timing_pose_count(times) - 1; file->morph_count > 0 && !move && i > 0; i--) {
    timing_sample(times, file, i, &pose);
    for (int k = 0; k < file->morph_count; k++)
      move |= fabsf(pose.morph_weights[k] - first->morph_weights[k]) > 1e-4F;
  }
  gltf_pose_free(&pose);
  return move;
}

// Past its limit, the plugin turns bones that never move into attachments.
static bool has_too_many(const model_bones *self, const gltf *file) {
  enum { MOST_IN_FILE = 4096 };
  if (self->count <= MD25_MAX_BONES) return false;
  bool *stays = allocate((size_t)self->count, sizeof *stays);
  for (const gltf_clip *clip = file->clips; clip && clip < file->clips + file->clip_count; clip++) {
    for (int i = 0; i < clip->channel_count; i++) {
      if (clip->channels[i].path != GLTF_MORPHS) stays[clip->channels[i].target] = true;
    }
  }
  int staying = self->count - file->node_count;
  for (int i = 0; i < file->node_count; i++) staying += stays[i] || self->items[i].parent < 0;
  free(stays);
  return staying > MD25_MAX_BONES || self->count > MOST_IN_FILE;
}

static float furthest_stray(const bound_vertex *bound, const vec3s *wanted, int count,
                            const mat4s *palette) {
  float furthest = 0;
  for (int i = 0; i < count; i++) {
    vec3s shown = GLMS_VEC3_ZERO;
    for (int k = 0; k < IQM_WEIGHTS; k++) {
      if (bound[i].weights[k] == 0) continue;
      shown = glms_vec3_muladds(glms_mat4_mulv3(palette[bound[i].bones[k]], bound[i].position, 1),
                                (float)bound[i].weights[k] / UINT8_MAX, shown);
    }
    furthest = fmaxf(furthest, glms_vec3_distance(shown, wanted[i]));
  }
  return furthest;
}

// How far the bones put any vertex from its place in one pose.
static float measure_pose(const model_bones *self, const gltf *file, bound_vertex *const *bound,
                          const gltf_pose *pose) {
  mat4s *placed = allocate((size_t)file->node_count + (size_t)self->count + 1, sizeof *placed);
  mat4s *palette = placed + file->node_count;
  gltf_place_nodes(file, pose, placed);
  for (int i = 0; i < self->count; i++) {
    palette[i] = glms_mat4_mul(placed[i < file->node_count ? i : self->items[i].parent],
                               glms_mat4_inv(self->items[i].placed));
  }
  float furthest = 0;
  for (int i = 0; i < file->primitive_count; i++) {
    const gltf_primitive *primitive = &file->primitives[i];
    vec3s *wanted = allocate((size_t)primitive->vertex_count + 1, sizeof *wanted);
    gltf_place_vertices(file, primitive, pose, placed, wanted, NULL);
    furthest = fmaxf(furthest, furthest_stray(bound[i], wanted, primitive->vertex_count, palette));
    free(wanted);
  }
  free(placed);
  return furthest;
}

// `pose` starts as the first.
static bool strays(const model_bones *self, const gltf *file, const timing *times,
                   gltf_pose *pose) {
  bound_vertex **bound = allocate((size_t)file->primitive_count + 1, sizeof(bound_vertex *));
  for (int i = 0; i < file->primitive_count; i++) bound[i] = bones_bind(self, file, i, pose);
  int count = timing_pose_count(times);
  bool strayed = false;
  for (int i = 0; !strayed && i < count; i += 1 + count / POSES_TRIED) {
    timing_sample(times, file, i, pose);
    strayed = measure_pose(self, file, bound, pose) > tolerance * times->size;
  }
  for (int i = 0; i < file->primitive_count; i++) free(bound[i]);
  free(bound);
  return strayed;
}

const char *bones_shortcoming(const model_bones *self, const gltf *file, const timing *times) {
  if (has_too_many(self, file)) return "it has more nodes than md25 has bones";
  gltf_pose pose = gltf_pose_create(file);
  timing_sample(times, file, 0, &pose);
  const char *reason = NULL;
  if (morphs_move(file, times, &pose)) {
    reason = "it has morphs that move";
  } else if (strays(self, file, times, &pose)) {
    reason = "it has over four weights a vertex, or a sheared skin";
  }
  gltf_pose_free(&pose);
  return reason;
}
