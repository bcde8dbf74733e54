// Scenes that share poses, sorted into lanes so that none hides another.
#ifndef ENGINE_LANES_H
#define ENGINE_LANES_H

#include "workbench/editor/browser.h"

typedef struct pose_range {
  int first, count;
} pose_range;

// All of a scene's poses, in every aim row.
pose_range scene_extent(const md25_scene *scene);

// A zeroed one is empty.
typedef struct lanes {
  int *of_scene;
  uint64_t *at_pose; // a bit for each lane that has a scene there, so 0 if no scene uses the pose
  int count, scene_count, unused_poses;
} lanes;

// Each scene takes the first lane with room, so that a new one moves no other.
void lanes_fill(lanes *self, const browser *scenes);
void lanes_free(lanes *self);

#endif
