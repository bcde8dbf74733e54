#include "gltf/posing.h"

#include "base/memory.h"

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
