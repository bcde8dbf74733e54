// Which of a lender's bones moves each of a borrower's, and how their axes differ.
#ifndef MD25_LOAD_PAIRING_H
#define MD25_LOAD_PAIRING_H

#include "load/borrow/humanoid.h"
#include "load/borrow/retarget.h"

// A bone that belongs on another but does not hang from it, as a foot that hangs from the root.
typedef struct loose_bone {
  int bone, holder;
} loose_bone;

typedef struct pairing {
  const model *own, *theirs;
  int match[MD25_MAX_BONES]; // for each own bone, theirs, or -1
  transform own_rest[MD25_MAX_BONES], their_rest[MD25_MAX_BONES]; // in model space
  humanoid own_body, their_body;                                  // found in both or in neither
  bone_set root_chain; // the root and the bones above it, which move the body through space
  bone_set matched;
  bool by_role;  // the two name their limbs differently
  bool same_rig; // every match has the same parent, rest position and mirrored axes
  float scale;   // the borrower's size over the lender's

  transform offsets[MD25_MAX_BONES]; // each matched bone's axes, in those of its match
  transform about_face;              // turns the borrower at rest to face as the lender does
  loose_bone loose[4 * LIMB_ROLES];  // from the body outward
  int loose_count;
} pairing;

// Sets all before `offsets`, and lists the matches in a thorough load.
void mdi_pair_bones(loader *load, const model *own, const lender *from, pairing *p);

// Whether a matched bone's parent is matched with its match's parent.
bool mdi_has_same_parent(const pairing *p, int bone);

// -1 on each axis that negative scales, on a bone or above it, mirror in one rig but not the other.
vec3 mdi_compare_mirrors(const pairing *p, int bone);

static inline vec3 times_signs(vec3 v, vec3 by) {
  return (vec3){by.x < 0 ? -v.x : v.x, by.y < 0 ? -v.y : v.y, by.z < 0 ? -v.z : v.z};
}

static inline transform with_axes_times(const transform *t, vec3 by) {
  return (transform){scaled(t->forward, by.x), scaled(t->left, by.y), scaled(t->up, by.z),
                     t->origin};
}

#endif
