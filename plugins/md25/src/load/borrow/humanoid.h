// Finds a skeleton's trunk and limbs: by their names if those tell, and otherwise by its shape.
#ifndef MD25_LOAD_HUMANOID_H
#define MD25_LOAD_HUMANOID_H

#include "load/borrow/bone_roles.h"
#include "model/model.h"

#include <math.h>

enum { MAX_HUMANOID_SPINE = 16 };

// Bones are -1 where there are none. One need not hang from the one before it.
typedef struct limb {
  int bones[LIMB_ROLES];
  vec3 spans[LIMB_ROLES]; // from end to end of the upper and lower bones, at rest; otherwise 0
} limb;

typedef struct humanoid {
  bool found; // the rest means nothing without this. Each limb then has its upper bone
  int hips, neck, head;
  int pelvis; // the hips, or the first of the bones that they hang from and lie with
  int spine[MAX_HUMANOID_SPINE], spine_count; // above the hips, up to the chest
  limb limbs[2][2];                           // by limb_kind, then by limb_side
  transform facing;                           // its front, left and top, each along some axis
} humanoid;

// `rest` has each bone's place in the rest pose. To be found by shape, it must stand along Z.
humanoid mdi_find_humanoid(const model *m, const transform *rest);

static inline float length_of(vec3 v) {
  return sqrtf(dot(v, v));
}

// Whether a bone is another, or hangs from it. All bones hang from -1.
bool mdi_hangs_from(const md25_mesh *mesh, int bone, int ancestor);

#endif
