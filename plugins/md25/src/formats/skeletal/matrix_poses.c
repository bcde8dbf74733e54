#include "formats/skeletal/matrix_poses.h"

#include <math.h>

enum { ROW_SIZE = 16 }; // three terms of the rotation, then one of the translation

static vec3 read_column(const uint8_t *matrix, int column) {
  const uint8_t *top = matrix + 4 * column;
  return (vec3){read_big_f32(top), read_big_f32(top + ROW_SIZE), read_big_f32(top + 2 * ROW_SIZE)};
}

static transform read_matrix(const uint8_t *matrix) {
  return (transform){read_column(matrix, 0), read_column(matrix, 1), read_column(matrix, 2),
                     read_column(matrix, 3)};
}

// Exporters scale a whole model by scaling its roots.
static float scale_of(const uint8_t *root) {
  vec3 row = read_big_vec3(root);
  float length = sqrtf(dot(row, row));
  return length > 1e-12F ? length : 1;
}

// The rows are the axes of the inverse. Helper bones often have rows of zeros, and do not turn.
static quaternion rotation_in(const uint8_t *matrix) {
  transform inverse = {.forward = read_big_vec3(matrix),
                       .left = read_big_vec3(matrix + ROW_SIZE),
                       .up = read_big_vec3(matrix + 2 * ROW_SIZE)};
  return inverse_rotation(mdi_rotation_of(&inverse));
}

static joint read_joint(const binary *in, const md25_bone *bone, const uint8_t *matrix,
                        float scale) {
  transform stored = read_matrix(matrix);
  mdi_check_transform(in, bone, &stored);
  return (joint){
      scaled(stored.origin, bone->parent < 0 ? 1 : scale), rotation_in(matrix), {1, 1, 1}};
}

static const transform *place_as_stored(loader *load, const md25_mesh *mesh, const uint8_t *pose) {
  transform *placed = mdi_scratch(load, mesh->bone_count, sizeof *placed);
  for (int i = 0; i < mesh->bone_count; i++) {
    transform local = read_matrix(pose + i * MATRIX_SIZE);
    int parent = mesh->bones[i].parent;
    placed[i] = parent < 0 ? local : mdi_compose(&placed[parent], &local);
  }
  return placed;
}

const transform *mdi_read_matrix_poses(const binary *in, model *m, skeleton_arrays arrays,
                                       const uint8_t *const *poses) {
  int count = m->mesh.bone_count;
  float scale = scale_of(poses[0]);
  joint *out = arrays.poses;
  for (int pose = 0; pose < m->mesh.pose_count; pose++) {
    for (int i = 0; i < count; i++)
      *out++ = read_joint(in, &arrays.bones[i], poses[pose] + i * MATRIX_SIZE, scale);
  }
  memcpy(arrays.rest, arrays.poses, (size_t)count * sizeof(joint));
  mdi_finish_skeleton(in, m, arrays);
  return place_as_stored(in->load, &m->mesh, poses[0]);
}
