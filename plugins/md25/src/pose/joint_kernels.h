// Blends joints and places bones, with the kernel that suits the processor.
//
// Rules can read a bone's place, so every kernel gives the same bits: each does the same operations
// in the same order, with no fused multiply-add and no estimate of a square root.
#ifndef MD25_POSE_JOINT_KERNELS_H
#define MD25_POSE_JOINT_KERNELS_H

#include "base/processor.h"
#include "model/joint_groups.h"

// One pose's share in a blend.
typedef struct joint_term {
  const joint_group *pose;
  float weight;
  const bone_set *bones; // those that it counts for; NULL for all
} joint_term;

// Each joint becomes the weighted mean of the terms that count for its bone. Rotations are summed
// and brought back to unit length, which needs no trigonometry.
typedef struct joint_blend {
  const joint_term *terms;
  int term_count, bone_count;
  const joint_group *otherwise; // the joints of bones that have no weight
} joint_blend;

// `out` may be any of the blend's poses.
void mdi_blend_joints(kernel with, const joint_blend *blend, joint_group *out);

joint mdi_blend_one_joint(const joint_blend *blend, int bone);

// Adds a share of a rotation to a sum of them. A quaternion and its negative are one rotation, so
// each is added on the side of those before it.
static inline quaternion add_rotation(quaternion sum, quaternion q, float weight) {
  float turn = sum.x * q.x + sum.y * q.y + sum.z * q.z + sum.w * q.w < 0 ? -weight : weight;
  return (quaternion){sum.x + q.x * turn, sum.y + q.y * turn, sum.z + q.z * turn,
                      sum.w + q.w * turn};
}

// Puts the bones from `first` to before `end` in model space. `placed` has the earlier ones.
void mdi_place_joints(kernel with, const md25_bone *bones, const joint_group *joints, int first,
                      int end, md25_transform *placed);

#endif
