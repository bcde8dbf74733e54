// A pose's joints as vector instructions want them: eight bones at a time, channel by channel.
#ifndef MD25_MODEL_JOINT_GROUPS_H
#define MD25_MODEL_JOINT_GROUPS_H

#include "model/model.h"

enum { GROUP_BONES = 8, MAX_GROUPS = MD25_MAX_BONES / GROUP_BONES };

// A pose is an array of these. The spare lanes of its last hold joints that change nothing.
typedef struct joint_group {
  float translation[3][GROUP_BONES], rotation[4][GROUP_BONES], scale[3][GROUP_BONES];
} joint_group;

static inline int group_count(int bone_count) {
  return (bone_count + GROUP_BONES - 1) / GROUP_BONES;
}

static inline const joint_group *grouped_pose(const model *m, int pose) {
  return m->skeleton.grouped_poses + (ptrdiff_t)pose * group_count(m->mesh.bone_count);
}

static inline joint joint_at(const joint_group *pose, int bone) {
  const joint_group *g = &pose[bone / GROUP_BONES];
  int i = bone % GROUP_BONES;
  return (joint){{g->translation[0][i], g->translation[1][i], g->translation[2][i]},
                 {g->rotation[0][i], g->rotation[1][i], g->rotation[2][i], g->rotation[3][i]},
                 {g->scale[0][i], g->scale[1][i], g->scale[2][i]}};
}

static inline void set_joint(joint_group *pose, int bone, const joint *j) {
  joint_group *g = &pose[bone / GROUP_BONES];
  int i = bone % GROUP_BONES;
  g->translation[0][i] = j->translation.x;
  g->translation[1][i] = j->translation.y;
  g->translation[2][i] = j->translation.z;
  g->rotation[0][i] = j->rotation.x;
  g->rotation[1][i] = j->rotation.y;
  g->rotation[2][i] = j->rotation.z;
  g->rotation[3][i] = j->rotation.w;
  g->scale[0][i] = j->scale.x;
  g->scale[1][i] = j->scale.y;
  g->scale[2][i] = j->scale.z;
}

// Fills in a skeleton's grouped_rest and grouped_poses, once its poses are final.
void mdi_group_poses(loader *load, model *m);

#endif
