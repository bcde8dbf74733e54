#include "export/channels.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static const float STILL = 1e-6F; // a change in a component that is only rounding

channel_writer channels_begin(glb *file, const keyframes *frames) {
  channel_writer self = {file, frames, allocate((size_t)frames->animation_count + 1, sizeof(int))};
  float *times = allocate((size_t)frames->key_count, sizeof *times);
  for (int key = 0; key < frames->key_count; key++) times[key] = frames->keys[key].time;
  for (int i = 0; i < frames->animation_count; i++) {
    const animation *clip = &frames->animations[i];
    self.times[i] = glb_add_accessor(
        file, (glb_array){times + clip->first, clip->count, 1, GLB_FLOAT, GLB_UNBOUND, true});
    glb_append(file->root, "animations", json_pack("{s:o}", "name", glb_text(clip->name)));
  }
  free(times);
  return self;
}

typedef struct channel {
  int node;
  const char *path;
  int values; // an accessor
  bool steps;
} channel;

static void add_channel(const channel_writer *self, int index, channel added) {
  json_t *clip = glb_item(self->file, "animations", index);
  int sampler = glb_append(clip, "samplers",
                           json_pack("{s:i,s:i,s:s*}", "input", self->times[index], "output",
                                     added.values, "interpolation", added.steps ? "STEP" : NULL));
  glb_append(clip, "channels",
             json_pack("{s:i,s:{s:i,s:s}}", "sampler", sampler, "target", "node", added.node,
                       "path", added.path));
}

static int add_values(const channel_writer *self, const float *values, int count, int width) {
  return glb_add_accessor(self->file,
                          (glb_array){values, count, width, GLB_FLOAT, GLB_UNBOUND, false});
}

// ---- Nodes -------------------------------------------------------------------------------------

// Any shear is lost. A matrix that is squashed flat keeps the rotation that it had before.
static gltf_joint decompose(mat4s matrix, versors before) {
  gltf_joint joint = {.translation = glms_vec3(matrix.col[3]), .rotation = before};
  mat3s axes = glms_mat4_pick3(matrix);
  for (int i = 0; i < 3; i++) joint.scale.raw[i] = glms_vec3_norm(axes.col[i]);
  if (glms_vec3_min(joint.scale) < STILL) return joint;
  if (glms_mat3_det(axes) < 0) joint.scale.x = -joint.scale.x;
  for (int i = 0; i < 3; i++) axes.col[i] = glms_vec3_divs(axes.col[i], joint.scale.raw[i]);
  joint.rotation = glms_quat_normalize(glms_mat3_quat(axes));
  if (glms_quat_dot(joint.rotation, before) < 0) glm_vec4_negate(joint.rotation.raw);
  return joint;
}

static bool appears_or_vanishes(const animation *clip, const bool *shows) {
  for (int key = 1; shows && key < clip->count; key++) {
    if (shows[clip->first + key] != shows[clip->first]) return true;
  }
  return false;
}

// A property that moves at all has a channel in every animation, or Blender would leave it as the
// last one did.
static void add_property(const channel_writer *self, channel added, const float *values, int width,
                         const bool *shows) {
  const keyframes *frames = self->frames;
  json_object_set_new(glb_item(self->file, "nodes", added.node), added.path,
                      glb_numbers(values, width));
  bool moves = false;
  for (int i = width; !moves && i < width * frames->key_count; i++)
    moves = fabsf(values[i] - values[i % width]) > STILL;
  for (int i = 0; moves && i < frames->animation_count; i++) {
    const animation *clip = &frames->animations[i];
    added.values = add_values(self, values + width * clip->first, clip->count, width);
    added.steps = appears_or_vanishes(clip, shows);
    add_channel(self, i, added);
  }
}

void channels_move_node(const channel_writer *self, int node, const mat4s *places,
                        const bool *shows) {
  int count = self->frames->key_count;
  float *translations = allocate((size_t)count, 10 * sizeof(float));
  float *rotations = translations + 3 * count, *scales = rotations + 4 * count;
  gltf_joint joint = {.rotation = GLMS_QUAT_IDENTITY_INIT};
  for (int key = 0; key < count; key++) {
    joint = decompose(places[key], joint.rotation);
    memcpy(translations + 3 * key, joint.translation.raw, 3 * sizeof(float));
    memcpy(rotations + 4 * key, joint.rotation.raw, 4 * sizeof(float));
    if (!shows || shows[key]) memcpy(scales + 3 * key, joint.scale.raw, 3 * sizeof(float));
  }
  add_property(self, (channel){.node = node, .path = "translation"}, translations, 3, NULL);
  add_property(self, (channel){.node = node, .path = "rotation"}, rotations, 4, NULL);
  add_property(self, (channel){.node = node, .path = "scale"}, scales, 3, shows);
  free(translations);
}

void channels_fill_empty(const channel_writer *self, int node) {
  const json_t *rest = json_object_get(glb_item(self->file, "nodes", node), "translation");
  for (int i = 0; i < self->frames->animation_count; i++) {
    if (json_object_get(glb_item(self->file, "animations", i), "channels")) continue;
    int count = self->frames->animations[i].count;
    float *values = allocate((size_t)count, 3 * sizeof *values);
    for (int k = 0; k < 3 * count; k++)
      values[k] = (float)json_real_value(json_array_get(rest, (size_t)k % 3));
    add_channel(self, i, (channel){node, "translation", add_values(self, values, count, 3), false});
    free(values);
  }
}

// ---- Morph targets -----------------------------------------------------------------------------

// Of hundreds of weights at each key, only a few are not 0.
static int add_weights(glb *file, const animation *clip, const shown_model *model) {
  size_t room = (size_t)clip->count * MD25_MAX_WEIGHTS;
  uint32_t *places = allocate(room, sizeof *places);
  float *values = allocate(room, sizeof *values);
  int given = 0;
  for (int key = 0; key < clip->count; key++) {
    const md25_part *part = model->posed[clip->first + key];
    for (int i = 0; i < part->weight_count; i++) {
      places[given] = (uint32_t)(key * model->target_count + model->targets[part->weights[i].pose]);
      values[given++] = part->weights[i].weight;
    }
  }
  int accessor = glb_add_sparse(file, clip->count * model->target_count, places, values, given);
  free(places);
  free(values);
  return accessor;
}

void channels_blend_targets(const channel_writer *self, int node, const shown_model *model) {
  for (int i = 0; model->target_count > 0 && i < self->frames->animation_count; i++) {
    int weights = add_weights(self->file, &self->frames->animations[i], model);
    add_channel(self, i, (channel){node, "weights", weights, false});
  }
}
