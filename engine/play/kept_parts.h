// A pose's parts, kept for later in far less room than a md25_pose takes.
#ifndef ENGINE_KEPT_PARTS_H
#define ENGINE_KEPT_PARTS_H

#include <md25/md25.h>

// One block, for the caller to free, which holds the parts and then the bones that they point to.
md25_part *keep_parts(const md25_pose *pose);

#endif
