#include "model/joint_groups.h"

static const joint_group *keep_grouped(loader *load, const joint *joints, int bone_count,
                                       int pose_count) {
  const joint spare = {.rotation = NO_ROTATION, .scale = {1, 1, 1}};
  int groups = group_count(bone_count);
  joint_group *kept = mdi_keep(load, pose_count * groups, sizeof *kept);
  for (ptrdiff_t pose = 0; pose < pose_count; pose++) {
    for (int i = 0; i < groups * GROUP_BONES; i++)
      set_joint(kept + pose * groups, i, i < bone_count ? &joints[pose * bone_count + i] : &spare);
  }
  return kept;
}

void mdi_group_poses(loader *load, model *m) {
  skeleton *s = &m->skeleton;
  s->grouped_rest = keep_grouped(load, s->rest, m->mesh.bone_count, 1);
  s->grouped_poses = keep_grouped(load, s->poses, m->mesh.bone_count, m->mesh.pose_count);
}
