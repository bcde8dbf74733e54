// The parts that a rig's bones play, and their lines in the recipe.
#ifndef ENGINE_RIG_ROLES_H
#define ENGINE_RIG_ROLES_H

#include "bake/rig/rig.h"

// A limb has three roles in a row. The limbs are the arms and then the legs, each by body_side.
enum { ROLE_HIPS, ROLE_WAIST, ROLE_CHEST, ROLE_NECK, ROLE_HEAD, ROLE_LIMBS };
enum { LIMB_UPPER, LIMB_LOWER, LIMB_END, LIMB_ROLES };
enum { FIRST_ARM = 0, FIRST_LEG = 2, LIMB_COUNT = 4 };
enum { ROLE_COUNT = ROLE_LIMBS + LIMB_COUNT * LIMB_ROLES, NOT_CHOSEN = -2 };

typedef struct bone_roles {
  int nodes[ROLE_COUNT]; // each a node, NO_NODE or NOT_CHOSEN
} bone_roles;

static inline int limb_role(int limb, int bone) {
  return ROLE_LIMBS + limb * LIMB_ROLES + bone;
}

static inline rig_limb *rig_limb_at(rig *self, int limb) {
  return limb < FIRST_LEG ? &self->arms[limb] : &self->legs[limb - FIRST_LEG];
}

const char *role_key(int role);

bone_roles roles_of_rig(const rig *self);

// The spine is what lies from the waist up to the chest, which must hang from it.
void roles_give_rig(const bone_roles *roles, rig *self);

// These return false after reporting an error.
bool roles_read(bone_roles *chosen, const gltf *file, recipe *choices);
bool roles_check_distinct(const bone_roles *roles, const bone_roles *chosen, const gltf *file,
                          const recipe *choices);

void roles_write(const bone_roles *roles, const gltf *file, recipe *choices);

// What the recipe calls a node: its name, or "node 12" if that would not lead back to it. The
// caller frees it.
char *node_label(const gltf *file, int node);

// Reads such a label, from the value of `key`. Returns false after reporting an error.
bool node_from_label(const gltf *file, const recipe *choices, const char *key, const char *label,
                     int *node);

#endif
