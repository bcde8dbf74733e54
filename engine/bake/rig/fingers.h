// How far a hand is closed, for hands whose bones do not match one for one.
#ifndef ENGINE_RIG_FINGERS_H
#define ENGINE_RIG_FINGERS_H

#include "bake/rig/rig.h"

enum { MOST_KNUCKLES = 16 };

typedef struct knuckle {
  int node;
  versors open; // its joint's rotation in the T-pose
  vec3s axis;   // that it closes about, in its parent's space
} knuckle;

// The thumb is left out. There are none if it is not clear which way the palm faces.
typedef struct fingers {
  knuckle knuckles[MOST_KNUCKLES];
  int count;
} fingers;

fingers fingers_find(const rig *body, const gltf_pose *t_pose, body_side side);

// The mean bend of a knuckle, in radians. A hand with no fingers counts as a loose fist.
float fingers_curl(const fingers *self, const gltf_pose *pose);
void fingers_set_curl(const fingers *self, gltf_pose *pose, float curl);

#endif
