// A working copy of one classic pose, to be bent and moved before it is written.
#ifndef ENGINE_SPLIT_BENT_POSE_H
#define ENGINE_SPLIT_BENT_POSE_H

#include "split/source/welded_mesh.h"

typedef struct bent_pose {
  int source; // the model's pose that it began as
  int count;
  vec3s *points;
  versors *turns; // how far each point has turned since, which its normals must follow
} bent_pose;

bent_pose bent_pose_of(const welded_mesh *shape, int pose);
void bent_pose_free(bent_pose *self);

void bent_pose_turn(bent_pose *self, int point, vec3s pivot, versors turn);

// Moves every point so that `origin` comes to (0, 0, 0).
void bent_pose_centre_on(bent_pose *self, vec3s origin);

#endif
