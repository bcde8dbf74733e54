// The bones of a skeletal model, and their poses.
#ifndef MD25_MODEL_SKELETON_H
#define MD25_MODEL_SKELETON_H

#include "base/loader.h"
#include "base/quaternion.h"
#include "model/extent.h"

#include <string.h>

// A bone relative to its parent: scaled, then turned, then moved.
typedef struct joint {
  vec3 translation;
  quaternion rotation; // of unit length
  vec3 scale;
} joint;

// The most that a bone's joint has in any pose.
typedef struct bone_limit {
  float offset; // from its parent; 0 for a root
  float scale;
} bone_limit;

typedef struct skeleton {
  const joint *rest; // the pose that the vertices are given in
  const transform
      *inverse_binds; // inverse bind matrices: from model space at rest into each bone's
  // By pose, then by bone. They are in scratch memory, so only a load may use them.
  const joint *poses;
  const struct joint_group *grouped_rest, *grouped_poses; // see joint_groups.h
  bool nameless; // the file has only poses, for another file's bones

  const bone_limit *limits; // for each bone
  extent roots;             // of the bones that have no parent, in any pose
  bool shears;              // some joint scales its axes unequally
} skeleton;

// Some of a model's bones. A zeroed one is empty.
typedef struct bone_set {
  uint64_t bits[MD25_MAX_BONES / 64];
} bone_set;

static inline bool has_bone(const bone_set *set, int bone) {
  return set->bits[bone / 64] >> bone % 64 & 1;
}

static inline void add_bone(bone_set *set, int bone) {
  set->bits[bone / 64] |= (uint64_t)1 << bone % 64;
}

static inline void remove_bone(bone_set *set, int bone) {
  set->bits[bone / 64] &= ~((uint64_t)1 << bone % 64);
}

// The first bone of a set from `bone` on, or `end` if there is none before that.
static inline int next_bone(const bone_set *set, int bone, int end) {
  while (bone < end && !has_bone(set, bone))
    bone = set->bits[bone / 64] >> bone % 64 ? bone + 1 : (bone / 64 + 1) * 64;
  return bone < end ? bone : end;
}

static inline transform from_md25_transform(const md25_transform *t) {
  const float(*c)[3] = t->columns;
  return (transform){{c[0][0], c[0][1], c[0][2]},
                     {c[1][0], c[1][1], c[1][2]},
                     {c[2][0], c[2][1], c[2][2]},
                     {c[3][0], c[3][1], c[3][2]}};
}

static inline void set_md25_transform(md25_transform *to, transform t) {
  _Static_assert(sizeof t == sizeof *to, "both are twelve bare floats");
  memcpy(to, &t, sizeof t);
}

// A bone's place, from its transform in its parent's space. `placed` has the earlier bones'.
static inline transform in_model_space(const md25_bone *bone, const transform *local,
                                       const md25_transform *placed) {
  if (bone->parent < 0) return *local;
  transform parent = from_md25_transform(&placed[bone->parent]);
  return mdi_compose(&parent, local);
}

// The index of the first bone of that name, in any letter case, or -1.
int mdi_find_bone(const md25_mesh *mesh, const char *name);

// The same, but a missing bone fails the load, with a suggestion. `part_name` is that of the part
// whose entry names the bone, or NULL.
int mdi_check_bone(loader *load, place where, const char *part_name, const md25_mesh *mesh,
                   const char *name);

// The deepest bone that every vertex hangs from, or 0.
int mdi_find_root_bone(const md25_mesh *mesh);

// Adds a bone and all its descendants to a set.
void mdi_add_bone_tree(const md25_mesh *mesh, int bone, bone_set *to);

transform mdi_transform_of(const joint *j);

// From each bone's joint to its place in model space.
void mdi_place_bones(const md25_bone *bones, int count, const joint *joints, transform *placed);

#endif
