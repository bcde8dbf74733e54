// The puppet's bones and how they move, in metres, with +X ahead and +Z up.
#ifndef TEST_PUPPET_SKELETON_H
#define TEST_PUPPET_SKELETON_H

#include "puppet.h"

enum { PUPPET_MOST_BONES = 80, PUPPET_REST = -1, PUPPET_CLIPS = 8 };

typedef struct puppet_bone {
  const char *name, *mixamo_name;
  int side;         // 1 on the left, -1 on the right, or 0
  int parent;       // that it moves with, wherever the file hangs it
  bool loose;       // the file hangs it from the root
  vec3s head, tail; // in the T-pose
  float radius;     // 0 if it has no mesh
} puppet_bone;

// The first bone is the root.
typedef struct puppet_skeleton {
  puppet_style style;
  puppet_bone bones[PUPPET_MOST_BONES];
  int count;
  bone_roles roles;
} puppet_skeleton;

typedef struct puppet_clip {
  const char *name;
  float seconds;
} puppet_clip;

extern const puppet_clip puppet_clips[PUPPET_CLIPS];

void puppet_skeleton_make(puppet_skeleton *self, puppet_style style);

// Gives what takes each bone from its T-pose to a share of the way through a clip, or to rest.
void puppet_skeleton_pose(const puppet_skeleton *self, int clip, float share, mat4s *moves);

// The next of a seed's numbers, from 0 up to 1.
float puppet_random(unsigned *seed);

#endif
