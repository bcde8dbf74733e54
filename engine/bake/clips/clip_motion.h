// Telling what a clip is for from what it does, where its name does not say.
#ifndef ENGINE_CLIP_MOTION_H
#define ENGINE_CLIP_MOTION_H

#include "bake/moves/take.h"

// The words that it might have been named with, such as "run", "crouch idle" or "death", or "" for
// any other motion. It changes the take.
const char *clip_motion_words(take *motion, body_points *points);

// Whether both arms are held straight out from the sides, as a character is for rigging.
bool is_t_pose(const rig *body, const gltf_pose *pose);

#endif
