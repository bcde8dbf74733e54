// The few points of a body that can touch the floor first: the outermost of its trunk, head and
// legs. Arms, tails and capes give way, so they have none.
#ifndef ENGINE_RIG_UNDERSIDE_H
#define ENGINE_RIG_UNDERSIDE_H

#include "bake/rig.h"

// A leg of one bone is both seat and foot.
enum {
  PART_TOP = 1 << 0,  // the chest and the head
  PART_SEAT = 1 << 1, // from there down to the knees
  PART_FOOT = 1 << 2, // shifted left by a body_side
  PART_SHIN = 1 << 4,
  PART_ALL = (1 << 5) - 1,
};

typedef struct contact {
  int node;
  unsigned parts;
  vec3s at; // in the node's space
} contact;

typedef struct underside {
  const rig *body;
  contact *contacts; // a node's are together
  int count;
} underside;

// The rig must outlast it.
underside underside_create(const rig *body);
void underside_free(underside *self);

// How far above RIG_FLOOR the lowest point of some parts is. It is negative below the floor.
float underside_clearance(const underside *self, const gltf_pose *pose, unsigned parts);

#endif
