// A pose's parts, kept for later in far less room than a md25_pose takes.
#ifndef ENGINE_POSE_COPY_H
#define ENGINE_POSE_COPY_H

#include <md25/md25.h>

// One block, for the caller to free, which holds the parts and then the bones that they point to.
md25_part *pose_copy_parts(const md25_pose *pose);

#endif
