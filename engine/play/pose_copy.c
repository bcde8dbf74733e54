#include "play/pose_copy.h"

#include "base/memory.h"

#include <string.h>

md25_part *pose_copy_parts(const md25_pose *pose) {
  size_t count = (size_t)pose->part_count, bones = 0;
  for (size_t i = 0; i < count; i++) {
    if (pose->parts[i].bones) bones += (size_t)pose->parts[i].mesh->bone_count;
  }
  md25_part *parts = allocate(1, (count + 1) * sizeof *parts + bones * sizeof(md25_transform));
  md25_transform *spare = (void *)(parts + count);
  for (size_t i = 0; i < count; i++) {
    parts[i] = pose->parts[i];
    if (!parts[i].bones) continue;
    parts[i].bones =
        memcpy(spare, parts[i].bones, (size_t)parts[i].mesh->bone_count * sizeof *spare);
    spare += parts[i].mesh->bone_count;
  }
  return parts;
}
