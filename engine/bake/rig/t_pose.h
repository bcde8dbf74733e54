// The pose in which any two humanoids can be compared, however each one rests.
#ifndef ENGINE_RIG_T_POSE_H
#define ENGINE_RIG_T_POSE_H

#include "bake/rig/rig.h"

// The arms are straight out, with elbows that would bend forward. The legs are straight down, with
// the feet as they rest and the soles on the floor.
gltf_pose t_pose_create(const rig *body);

#endif
