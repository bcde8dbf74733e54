// The few points of a body that can touch the floor first: the outermost of its trunk, head and
// legs. Arms, tails and capes give way, so they have none.
#ifndef ENGINE_RIG_UNDERSIDE_H
#define ENGINE_RIG_UNDERSIDE_H

#include "bake/rig/rig.h"

// A leg of one bone is both seat and foot.
enum {
  PART_TOP = 1 << 0,  // the chest and the head
  PART_SEAT = 1 << 1, // from there down to the knees
  PART_LEFT_FOOT = 1 << 2,
  PART_RIGHT_FOOT = 1 << 3,
  PART_SHIN = 1 << 4,
  PART_ALL = (1 << 5) - 1,
};

static inline unsigned foot_part(int side) {
  return side == SIDE_LEFT ? PART_LEFT_FOOT : PART_RIGHT_FOOT;
}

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
