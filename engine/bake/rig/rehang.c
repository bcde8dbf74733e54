#include "bake/rig/rehang.h"

#include "bake/rig/limbs.h"
#include "base/memory.h"
#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { KEYS_PER_SECOND = 60, MOST_KEYS = 7201, JOINT_PATHS = 3 };

int add_root(gltf *file) {
  file->nodes = reallocate(file->nodes, (size_t)file->node_count + 1, sizeof *file->nodes);
  file->nodes[file->node_count] =
      (gltf_node){.name = text_copy(""),
                  .parent = NO_NODE,
                  .in_file = NO_NODE,
                  .rest = {.scale = glms_vec3_one(), .rotation = glms_quat_identity()}};
  return file->node_count++;
}

static void divide_scales(gltf_clip *clip, int node, vec3s by) {
  for (int i = 0; i < clip->channel_count; i++) {
    gltf_channel *channel = &clip->channels[i];
    if (channel->path != GLTF_SCALE || channel->target != node) continue;
    int count = 3 * channel->key_count * (channel->interpolation == GLTF_CUBIC ? 3 : 1);
    for (int k = 0; k < count; k++) channel->values[k] /= by.raw[k % 3];
  }
}

static bool is_animated(const gltf *file, int node) {
  for (int i = 0; i < file->clip_count; i++) {
    for (int k = 0; k < file->clips[i].channel_count; k++) {
      const gltf_channel *channel = &file->clips[i].channels[k];
      if (channel->path != GLTF_MORPHS && channel->target == node) return true;
    }
  }
  return false;
}

// A child can take over its parent's scale only while it has the same axes.
static bool children_stay_aligned(const gltf *file, int node) {
  for (int i = node + 1; i < file->node_count; i++) {
    if (file->nodes[i].parent != node) continue;
    if (glms_quat_imaglen(file->nodes[i].rest.rotation) > 1e-4F) return false;
    if (is_animated(file, i)) return false;
  }
  return true;
}

static void apply_scale(gltf *file, int node, vec3s size) {
  file->nodes[node].rest.scale = glms_vec3_div(file->nodes[node].rest.scale, size);
  for (int i = 0; i < file->clip_count; i++) divide_scales(&file->clips[i], node, size);
  for (int i = 0; i < file->bind_count; i++) {
    gltf_bind *bind = &file->binds[i];
    if (bind->node == node) bind->inverse = glms_mat4_mul(glms_scale_make(size), bind->inverse);
  }
  for (int i = node + 1; i < file->node_count; i++) {
    if (file->nodes[i].parent != node) continue;
    gltf_joint *child = &file->nodes[i].rest;
    child->translation = glms_vec3_mul(child->translation, size);
    child->scale = glms_vec3_mul(child->scale, size);
  }
}

void apply_uneven_scales(gltf *file) {
  for (int i = 0; i < file->node_count; i++) {
    vec3s size = glms_vec3_abs(file->nodes[i].rest.scale);
    float least = glms_vec3_min(size);
    if (least > 1e-6F && glms_vec3_max(size) > 1.001F * least && children_stay_aligned(file, i))
      apply_scale(file, i, size);
  }
}

// The joint that would keep a node where it is under another parent. Any shear is lost.
static gltf_joint joint_under(const gltf *file, const mat4s *placed, int node, int parent) {
  mat4s above = parent == NO_NODE ? file->placement : placed[parent];
  if (!isnormal(glms_mat4_det(above)))
    return (gltf_joint){.scale = glms_vec3_one(), .rotation = glms_quat_identity()};
  mat4s local = glms_mat4_mul(glms_mat4_inv(above), placed[node]);
  mat3s axes = glms_mat4_pick3(local);
  float sign = glms_mat3_det(axes) < 0 ? -1 : 1;
  gltf_joint joint = {.translation = glms_vec3(local.col[3])};
  for (int i = 0; i < 3; i++) {
    joint.scale.raw[i] = sign * glms_vec3_norm(axes.col[i]);
    axes.col[i] = glms_vec3_scale(glms_vec3_normalize(axes.col[i]), sign);
  }
  joint.rotation = glms_quat_normalize(glms_mat3_quat(axes));
  return joint;
}

static gltf_channel empty_channel(int node, gltf_path path, int key_count) {
  int width = path == GLTF_ROTATION ? 4 : 3;
  return (gltf_channel){.path = path,
                        .interpolation = GLTF_LINEAR,
                        .target = node,
                        .width = width,
                        .key_count = key_count,
                        .times = allocate((size_t)key_count, sizeof(float)),
                        .values = allocate((size_t)key_count, (size_t)width * sizeof(float))};
}

static void set_key(gltf_channel *channel, int key, float time, const gltf_joint *joint) {
  const float *values[] = {[GLTF_TRANSLATION] = joint->translation.raw,
                           [GLTF_ROTATION] = joint->rotation.raw,
                           [GLTF_SCALE] = joint->scale.raw};
  channel->times[key] = time;
  memcpy(&channel->values[key * channel->width], values[channel->path],
         (size_t)channel->width * sizeof(float));
}

// Puts new channels in the place of a clip's own for the nodes that move. Takes over the array.
static void replace_channels(const gltf *file, gltf_clip *clip, const int *parents,
                             gltf_channel *channels, int count) {
  for (int i = 0; i < clip->channel_count; i++) {
    gltf_channel *old = &clip->channels[i];
    if (old->path == GLTF_MORPHS || parents[old->target] == file->nodes[old->target].parent) {
      channels[count++] = *old;
    } else {
      free(old->times);
      free(old->values);
    }
  }
  free(clip->channels);
  clip->channels = channels;
  clip->channel_count = count;
}

static void resample_clip(const gltf *file, gltf_clip *clip, const int *parents, gltf_pose *pose,
                          mat4s *placed) {
  int keys = 1 + (int)fminf(ceilf((clip->end - clip->start) * KEYS_PER_SECOND - 0.01F), MOST_KEYS);
  gltf_channel *channels = allocate(
      (size_t)file->node_count * JOINT_PATHS + (size_t)clip->channel_count, sizeof *channels);
  int count = 0;
  for (int i = 0; i < file->node_count; i++) {
    for (int path = 0; path < JOINT_PATHS && parents[i] != file->nodes[i].parent; path++)
      channels[count++] = empty_channel(i, (gltf_path)path, keys);
  }
  for (int key = 0; key < keys; key++) {
    float time = glm_lerp(clip->start, clip->end, key == 0 ? 0 : (float)key / (float)(keys - 1));
    gltf_sample(file, clip, time, pose);
    gltf_place_nodes(file, pose, placed);
    for (int i = 0; i < count; i += JOINT_PATHS) {
      int node = channels[i].target;
      gltf_joint joint = joint_under(file, placed, node, parents[node]);
      for (int path = 0; path < JOINT_PATHS; path++)
        set_key(&channels[i + path], key, time, &joint);
    }
  }
  replace_channels(file, clip, parents, channels, count);
}

// Numbers the nodes, parents first, and otherwise in the order that they have.
static void number_nodes(const gltf *file, int *moved_to) {
  for (int i = 0; i < file->node_count; i++) moved_to[i] = NO_NODE;
  for (int count = 0; count < file->node_count;) {
    for (int i = 0; i < file->node_count; i++) {
      int parent = file->nodes[i].parent;
      if (moved_to[i] == NO_NODE && (parent == NO_NODE || moved_to[parent] != NO_NODE))
        moved_to[i] = count++;
    }
  }
}

static void renumber(gltf *file, const int *moved_to) {
  gltf_node *sorted = allocate((size_t)file->node_count + 1, sizeof *sorted);
  for (int i = 0; i < file->node_count; i++) {
    gltf_node node = file->nodes[i];
    if (node.parent != NO_NODE) node.parent = moved_to[node.parent];
    sorted[moved_to[i]] = node;
  }
  free(file->nodes);
  file->nodes = sorted;
  for (int i = 0; i < file->bind_count; i++) file->binds[i].node = moved_to[file->binds[i].node];
  for (int i = 0; i < file->primitive_count; i++)
    file->primitives[i].node = moved_to[file->primitives[i].node];
  for (int i = 0; i < file->clip_count; i++) {
    for (int k = 0; k < file->clips[i].channel_count; k++) {
      gltf_channel *channel = &file->clips[i].channels[k];
      if (channel->path != GLTF_MORPHS) channel->target = moved_to[channel->target];
    }
  }
}

void rehang_nodes(gltf *file, const int *parents, int *moved_to) {
  gltf_pose pose = gltf_pose_create(file);
  mat4s *placed = allocate((size_t)file->node_count + 1, sizeof *placed);
  bool changes = false;
  for (int i = 0; i < file->node_count; i++) changes |= parents[i] != file->nodes[i].parent;
  for (int i = 0; changes && i < file->clip_count; i++)
    resample_clip(file, &file->clips[i], parents, &pose, placed);

  gltf_sample(file, NULL, 0, &pose);
  gltf_place_nodes(file, &pose, placed);
  for (int i = 0; i < file->node_count; i++) {
    if (parents[i] == file->nodes[i].parent) continue;
    file->nodes[i].rest = joint_under(file, placed, i, parents[i]);
    file->nodes[i].parent = parents[i];
  }
  number_nodes(file, moved_to);
  renumber(file, moved_to);
  free(placed);
  gltf_pose_free(&pose);
}
