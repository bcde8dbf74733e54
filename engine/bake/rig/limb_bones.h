// Telling a limb's bones apart, among the collar bones, twist bones and fingers of its branch.
#ifndef ENGINE_RIG_LIMB_BONES_H
#define ENGINE_RIG_LIMB_BONES_H

#include "bake/rig/build.h"

typedef struct limb_search {
  int top; // of the branch
  bool top_is_upper;
  bool is_leg;
  vec3s hips[2]; // an arm's search needs the hip joints
} limb_search;

// Leaves `tip` zero.
rig_limb find_limb_bones(const build *body, const limb_search *search);

// A limb's grip or the middle of its sole, in the model's space.
vec3s find_grip(const build *body, const rig_limb *arm);
vec3s find_sole(const build *body, const rig_limb *leg);

#endif
