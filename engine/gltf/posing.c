#include "gltf/posing.h"

#include "base/memory.h"
#include "mesh/box.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static gltf_pose allocate_pose(const gltf *file) {
  return (gltf_pose){allocate((size_t)file->node_count + 1, sizeof(gltf_joint)),
                     allocate((size_t)file->morph_count + 1, sizeof(float))};
}

static void put_at_rest(const gltf *file, gltf_pose *pose) {
  for (int i = 0; i < file->node_count; i++) pose->joints[i] = file->nodes[i].rest;
  for (int i = 0; i < file->morph_count; i++) pose->morph_weights[i] = file->morph_weights[i];
}

gltf_pose gltf_pose_create(const gltf *file) {
  gltf_pose pose = allocate_pose(file);
  put_at_rest(file, &pose);
  return pose;
}

gltf_pose gltf_pose_copy(const gltf *file, const gltf_pose *from) {
  gltf_pose pose = allocate_pose(file);
  memcpy(pose.joints, from->joints, (size_t)file->node_count * sizeof *pose.joints);
  memcpy(pose.morph_weights, from->morph_weights, (size_t)file->morph_count * sizeof(float));
  return pose;
}

void gltf_pose_free(gltf_pose *pose) {
  free(pose->joints);
  free(pose->morph_weights);
  *pose = (gltf_pose){0};
}

// The last key that is not after `time`, or the first.
static int find_key(const gltf_channel *channel, float time) {
  int low = 0, high = channel->key_count - 1;
  while (low < high) {
    int middle = (low + high + 1) / 2;
    if (channel->times[middle] <= time)
      low = middle;
    else
      high = middle - 1;
  }
  return low;
}

static const float *key_value(const gltf_channel *channel, int key) {
  size_t place = channel->interpolation == GLTF_CUBIC ? 3 * (size_t)key + 1 : (size_t)key;
  return channel->values + place * (size_t)channel->width;
}

// Turns the short way round, and gives a rotation of unit length.
static versors slerp(versors from, versors to, float share) {
  float cosine = glms_quat_dot(from, to), keep = 1 - share, take = share;
  if (fabsf(cosine) < 0.9995F) {
    float angle = acosf(fabsf(cosine));
    keep = sinf(keep * angle);
    take = sinf(take * angle);
  }
  take = copysignf(take, cosine);
  for (int i = 0; i < 4; i++) from.raw[i] = keep * from.raw[i] + take * to.raw[i];
  return glms_quat_normalize(from);
}

static versors rotation_of(const float *value) {
  return (versors){{value[0], value[1], value[2], value[3]}};
}

static void follow_spline(const gltf_channel *channel, int key, float share, float *value) {
  const float *from = key_value(channel, key), *to = key_value(channel, key + 1);
  const float *leaving = from + channel->width, *arriving = to - channel->width;
  float seconds = channel->times[key + 1] - channel->times[key], left = 1 - share;
  float eased = share * share * (3 - 2 * share);
  for (int i = 0; i < channel->width; i++)
    value[i] = from[i] + (to[i] - from[i]) * eased +
               seconds * share * left * (leaving[i] * left - arriving[i] * share);
}

static void sample_channel(const gltf_channel *channel, float time, float *value) {
  int key = find_key(channel, time);
  const float *from = key_value(channel, key);
  if (channel->interpolation == GLTF_STEP || key == channel->key_count - 1 ||
      !(time > channel->times[key])) {
    memcpy(value, from, (size_t)channel->width * sizeof *value);
    return;
  }
  const float *to = key_value(channel, key + 1);
  float share = (time - channel->times[key]) / (channel->times[key + 1] - channel->times[key]);
  if (channel->interpolation == GLTF_CUBIC) {
    follow_spline(channel, key, share, value);
  } else if (channel->path == GLTF_ROTATION) {
    versors between = slerp(rotation_of(from), rotation_of(to), share);
    memcpy(value, between.raw, sizeof between.raw);
  } else {
    for (int i = 0; i < channel->width; i++) value[i] = from[i] + (to[i] - from[i]) * share;
  }
}

static float *channel_target(const gltf_channel *channel, gltf_pose *pose) {
  if (channel->path == GLTF_MORPHS) return &pose->morph_weights[channel->target];
  gltf_joint *joint = &pose->joints[channel->target];
  if (channel->path == GLTF_ROTATION) return joint->rotation.raw;
  return channel->path == GLTF_SCALE ? joint->scale.raw : joint->translation.raw;
}

void gltf_sample(const gltf *file, const gltf_clip *clip, float time, gltf_pose *pose) {
  put_at_rest(file, pose);
  for (int i = 0; clip && i < clip->channel_count; i++) {
    const gltf_channel *channel = &clip->channels[i];
    sample_channel(channel, time, channel_target(channel, pose));
    if (channel->path != GLTF_ROTATION || channel->interpolation != GLTF_CUBIC) continue;
    gltf_joint *joint = &pose->joints[channel->target];
    joint->rotation = glms_quat_normalize(joint->rotation);
  }
}

void gltf_pose_blend(const gltf *file, gltf_pose *pose, const gltf_pose *toward, float share) {
  for (int i = 0; i < file->node_count; i++) {
    gltf_joint *joint = &pose->joints[i];
    const gltf_joint *goal = &toward->joints[i];
    joint->translation = glms_vec3_lerp(joint->translation, goal->translation, share);
    joint->scale = glms_vec3_lerp(joint->scale, goal->scale, share);
    joint->rotation = slerp(joint->rotation, goal->rotation, share);
  }
  for (int i = 0; i < file->morph_count; i++)
    pose->morph_weights[i] += (toward->morph_weights[i] - pose->morph_weights[i]) * share;
}

// The diagonal of the box round the nodes.
static float spread(const mat4s *placed, int count) {
  box bounds = box_empty();
  for (int i = 0; i < count; i++) box_add(&bounds, glms_vec3(placed[i].col[3]));
  return box_diagonal(bounds);
}

// The largest change in any node or morph, where 1 is the least that shows: a hundredth of the
// model's size, of a scale or of a morph's travel, or a turn of three degrees.
static float pose_distance(const gltf *file, const gltf_pose *a, const gltf_pose *b) {
  const float least_share = 0.01F, least_turn = glm_rad(3);
  mat4s *placed_a = allocate(2 * (size_t)file->node_count, sizeof *placed_a);
  mat4s *placed_b = placed_a + file->node_count;
  gltf_place_nodes(file, a, placed_a);
  gltf_place_nodes(file, b, placed_b);
  float size = fmaxf(spread(placed_a, file->node_count), 0.01F), share = 0, turn = 0;
  for (int i = 0; i < file->node_count; i++) {
    const gltf_joint *from = &a->joints[i], *to = &b->joints[i];
    float scale = fmaxf(glms_vec3_norm(from->scale), FLT_EPSILON);
    share = fmaxf(share, glms_vec4_distance(placed_a[i].col[3], placed_b[i].col[3]) / size);
    share = fmaxf(share, glms_vec3_distance(from->scale, to->scale) / scale);
    turn = fmaxf(turn, 2 * acosf(fminf(fabsf(glms_quat_dot(from->rotation, to->rotation)), 1)));
  }
  for (int i = 0; i < file->morph_count; i++)
    share = fmaxf(share, fabsf(a->morph_weights[i] - b->morph_weights[i]));
  free(placed_a);
  return fmaxf(share / least_share, turn / least_turn);
}

static float change_between(const gltf *file, const gltf_clip *clip, float early, float late) {
  gltf_pose first = allocate_pose(file), last = allocate_pose(file);
  gltf_sample(file, clip, early, &first);
  gltf_sample(file, clip, late, &last);
  float change = pose_distance(file, &first, &last);
  gltf_pose_free(&first);
  gltf_pose_free(&last);
  return change;
}

// An exporter that resamples a loop may cut it short by part of a frame, so the ends may differ by
// what the clip moves in that time.
bool gltf_clip_loops(const gltf *file, const gltf_clip *clip) {
  float moment = fminf(1.0F / 60, (clip->end - clip->start) / 8);
  float slack = fminf(change_between(file, clip, clip->start, clip->start + moment),
                      change_between(file, clip, clip->end - moment, clip->end));
  return change_between(file, clip, clip->start, clip->end) <= 1 + slack;
}

mat4s gltf_joint_matrix(const gltf_joint *joint) {
  mat4s matrix = glms_quat_mat4(joint->rotation);
  for (int i = 0; i < 3; i++) matrix.col[i] = glms_vec4_scale(matrix.col[i], joint->scale.raw[i]);
  matrix.col[3] = glms_vec4(joint->translation, 1);
  return matrix;
}

// Scales multiply down a chain of nodes, so even a checked file's can overflow.
static void keep_within_reach(float *numbers) {
  for (int i = 0; i < 3; i++) {
    if (!(fabsf(numbers[i]) <= GLTF_REACH)) numbers[i] = copysignf(GLTF_REACH, numbers[i]);
  }
}

void gltf_place_nodes(const gltf *file, const gltf_pose *pose, mat4s *placed) {
  for (int i = 0; i < file->node_count; i++) {
    int parent = file->nodes[i].parent;
    placed[i] = glms_mat4_mul(parent < 0 ? file->placement : placed[parent],
                              gltf_joint_matrix(&pose->joints[i]));
    for (int column = 0; column < 4; column++) keep_within_reach(placed[i].raw[column]);
  }
}

static void add_morph(vec3s *values, const vec3s *offsets, int count, float weight) {
  for (int i = 0; values && offsets && i < count; i++)
    values[i] = glms_vec3_muladds(offsets[i], weight, values[i]);
}

static void morph_vertices(const gltf_primitive *primitive, const gltf_pose *pose, vec3s *positions,
                           vec3s *normals) {
  for (int i = 0; i < primitive->vertex_count; i++) {
    positions[i] = primitive->vertices[i].position;
    if (normals) normals[i] = primitive->vertices[i].normal;
  }
  for (int i = 0; i < primitive->morph_count; i++) {
    float weight = pose->morph_weights[primitive->first_morph + i];
    if (weight == 0) continue;
    add_morph(positions, primitive->morphs[i].positions, primitive->vertex_count, weight);
    add_morph(normals, primitive->morphs[i].normals, primitive->vertex_count, weight);
  }
}

// Each bind's matrix in one pose, worked out when a vertex first needs it.
typedef struct bind_matrices {
  const gltf_bind *binds;
  const mat4s *placed;
  mat4s *matrices;
  bool *known;
} bind_matrices;

static void blend_binds(bind_matrices *cache, const gltf_vertex *vertex, mat4 blend) {
  glm_mat4_zero(blend);
  for (int i = 0; i < GLTF_WEIGHTS && vertex->weights[i] > 0; i++) {
    int index = vertex->binds[i];
    if (!cache->known[index]) {
      const gltf_bind *bind = &cache->binds[index];
      cache->matrices[index] = glms_mat4_mul(cache->placed[bind->node], bind->inverse);
      cache->known[index] = true;
    }
    for (int column = 0; column < 4; column++)
      glm_vec4_muladds(cache->matrices[index].raw[column], vertex->weights[i], blend[column]);
  }
}

// Applies the inverse transpose, which keeps a normal square to a surface that is scaled unevenly.
static vec3s turn_normal(mat4 matrix, vec3s normal) {
  vec3 across[3];
  glm_vec3_cross(matrix[1], matrix[2], across[0]);
  glm_vec3_cross(matrix[2], matrix[0], across[1]);
  glm_vec3_cross(matrix[0], matrix[1], across[2]);
  vec3s turned;
  glm_mat3_mulv(across, normal.raw, turned.raw);
  float length = glms_vec3_norm(turned);
  if (!isnormal(length)) return GLMS_ZUP; // the node is scaled to nothing
  return glms_vec3_scale(turned, copysignf(1 / length, glm_vec3_dot(matrix[0], across[0])));
}

void gltf_place_vertices(const gltf *file, const gltf_primitive *primitive, const gltf_pose *pose,
                         const mat4s *placed, vec3s *positions, vec3s *normals) {
  morph_vertices(primitive, pose, positions, normals);
  size_t binds = (size_t)file->bind_count + 1;
  bind_matrices cache = {file->binds, placed, reallocate(NULL, binds, sizeof(mat4s)),
                         allocate(binds, sizeof(bool))};
  for (int i = 0; i < primitive->vertex_count; i++) {
    mat4 blend;
    blend_binds(&cache, &primitive->vertices[i], blend);
    glm_mat4_mulv3(blend, positions[i].raw, 1, positions[i].raw);
    keep_within_reach(positions[i].raw);
    if (normals) normals[i] = turn_normal(blend, normals[i]);
  }
  free(cache.matrices);
  free(cache.known);
}
