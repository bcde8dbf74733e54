// What a torso does besides aiming and firing. Each is one level row, with no name: from a clip if
// there is one, and otherwise made.
#ifndef ENGINE_GESTURES_H
#define ENGINE_GESTURES_H

#include "bake/torso/holds.h"

// Standing with nothing to aim. Free the result.
gltf_pose gesture_idle(const upper_body *self, clip_library *clips);

move gesture_reload(const upper_body *self, clip_library *clips, const hold *rifle);
move gesture_throw(const upper_body *self, clip_library *clips, const gltf_pose *idle);
move gesture_holster(const upper_body *self, const hold *rifle, const gltf_pose *idle);

// Flinches from a hit on the left and on the right, by body_side.
void gesture_pains(const upper_body *self, clip_library *clips, const hold *rifle, move pains[2]);

// Returns false if there is no clip for it.
bool gesture_wave(const upper_body *self, clip_library *clips, move *wave);

#endif
