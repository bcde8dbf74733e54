// A humanoid: which of a glTF's nodes are its spine and limbs, and what it holds.
#ifndef ENGINE_RIG_H
#define ENGINE_RIG_H

#include "bake/recipe.h"
#include "gltf/posing.h"

enum { NO_NODE = -1, RIG_MOST_SPINE = 16, RIG_FLOOR = -24 };
typedef enum body_side { SIDE_LEFT, SIDE_RIGHT } body_side;

typedef struct rig_limb {
  int upper; // the upper arm or the thigh
  int lower; // the forearm or the shin; NO_NODE in a limb of one bone
  int end;   // the hand or the foot, or NO_NODE.
  vec3s tip; // the grip or the sole's middle, in the space of the last of those that there is
} rig_limb;

typedef struct rig {
  gltf *file;
  int hips;                  // the pelvis: the whole body hangs from it
  int spine[RIG_MOST_SPINE]; // from the waist up to the chest. All that hangs from the first is
                             // torso
  int spine_count;           // at least 1
  int neck, head;            // either may be NO_NODE
  rig_limb arms[2], legs[2]; // by body_side
  bool *is_prop; // for each primitive: a hand holds it, so it is no part of the body or its height
  float height;
} rig;

// Finds the rig by its shape, and sets the file's `placement` so that the character faces +X, is
// `height` tall, and stands over the origin with its soles at RIG_FLOOR. `choices` is NULL for a
// lender. Returns false after reporting an error. Free it either way.
//
// Each of a rig's bones hangs from the one before it. Where the file has them otherwise, this gives
// nodes new parents and new indices, with nothing moving, so call it before there is any pose.
bool rig_find(rig *self, gltf *file, float height, recipe *choices);
void rig_free(rig *self);

#endif
