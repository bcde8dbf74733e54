// The few points of a body that can touch the floor first: the outermost of its trunk, head and
// legs. Arms, tails and capes give way, so they have none.
#ifndef ENGINE_RIG_UNDERSIDE_H
#define ENGINE_RIG_UNDERSIDE_H

#include "bake/rig.h"

typedef struct contact {
  int node;
  vec3s at; // in the node's space
} contact;

typedef struct underside {
  const gltf *file;
  contact *contacts; // a node's are together
  int count;
} underside;

underside underside_create(const rig *body);
void underside_free(underside *self);

// How far above RIG_FLOOR the lowest point is, of those that hang from a node. It is negative
// below the floor.
float underside_clearance(const underside *self, const gltf_pose *pose, int under);

#endif
