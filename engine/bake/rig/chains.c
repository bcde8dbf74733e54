#include "bake/rig/chains.h"

#include "bake/rig/limbs.h"
#include "bake/rig/rehang.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

// The tree as it is to be.
typedef struct tree {
  const build *body;
  const bone_roles *roles;
  int *parents;
  int measured; // how many nodes `body` has
} tree;

static bool is_under(const tree *self, int node, int ancestor) {
  while (node != NO_NODE && node != ancestor) node = self->parents[node];
  return node != NO_NODE;
}

// If the parent is now under the node, the branch that it is on takes the node's place.
static void hang(tree *self, int node, int parent) {
  for (int branch = parent; branch != NO_NODE; branch = self->parents[branch]) {
    if (self->parents[branch] == node) self->parents[branch] = self->parents[node];
  }
  self->parents[node] = parent;
}

// The nearest bone with a role that a node hangs from, or NO_NODE.
static int role_above(const tree *self, int node) {
  for (node = self->parents[node]; node != NO_NODE; node = self->parents[node]) {
    for (int role = 0; role < ROLE_COUNT; role++) {
      if (self->roles->nodes[role] == node) return node;
    }
  }
  return NO_NODE;
}

// Hangs each of some roles' bones from the one before, unless it does already. Some makers hang the
// arms from the neck, which will do for the chest.
static void join(tree *self, int first, const int *next_roles, int count) {
  const int *roles = self->roles->nodes;
  int above = roles[first];
  for (int i = 0; i < count; i++) {
    int node = roles[next_roles[i]];
    if (node == NO_NODE || node == above) continue;
    int now = role_above(self, node);
    if (above == roles[ROLE_CHEST] && now != NO_NODE && now == roles[ROLE_NECK] &&
        next_roles[i] >= ROLE_LIMBS)
      now = above;
    if (now != above) hang(self, node, above);
    above = node;
  }
}

static bool carries_role(const tree *self, int node) {
  for (int role = 0; role < ROLE_COUNT; role++) {
    if (is_under(self, self->roles->nodes[role], node)) return true;
  }
  return false;
}

static bool is_in_limb(const tree *self, int node) {
  for (int limb = 0; limb < LIMB_COUNT; limb++) {
    if (is_under(self, node, self->roles->nodes[limb_role(limb, LIMB_UPPER)])) return true;
  }
  return false;
}

// The bone, with a role or in the spine, that moves the surface nearest to a point.
static int nearest_bone(const tree *self, vec3s point) {
  int bone = self->roles->nodes[ROLE_HIPS];
  float nearest = INFINITY;
  for (int i = 0; i < self->body->speck_count; i++) {
    const speck *next = &self->body->specks[i];
    float far = glms_vec3_distance(point, next->at);
    // A piece of the pelvis or the ribs may touch a limb, and still belongs to the trunk.
    if (is_in_limb(self, next->joint)) far += 0.03F * self->body->height;
    if (far >= nearest || !is_under(self, next->joint, self->roles->nodes[ROLE_HIPS]) ||
        !carries_role(self, next->joint))
      continue;
    bone = next->joint;
    nearest = far;
  }
  return bone;
}

// Whether a branch with no role, such as a collar bone or a face, would be left behind by the
// bone that it lies on.
static bool is_stray(const tree *self, int node) {
  const build_node *found = &self->body->nodes[node];
  const int *roles = self->roles->nodes;
  int parent = self->parents[node];
  if (!found->is_joint || found->all.area == 0 || carries_role(self, node)) return false;
  if (parent != NO_NODE && !carries_role(self, parent)) return false;
  if (!is_under(self, node, roles[ROLE_HIPS])) return true;
  return !is_under(self, node, roles[ROLE_WAIST]) && role_above(self, node) == roles[ROLE_HIPS] &&
         found->all.low.z > self->body->nodes[roles[ROLE_WAIST]].origin.z;
}

// Animators' controls may carry bones from all over the body, so each of those is hung by itself.
static void hang_stray(tree *self, int node) {
  const build_node *found = &self->body->nodes[node];
  if (found->own.area > 0) {
    hang(self, node, nearest_bone(self, found->own.centre));
    return;
  }
  for (int i = 0; i < self->measured; i++) {
    if (self->parents[i] == node && self->body->nodes[i].all.area > 0) hang_stray(self, i);
  }
}

// A body that is one rigid piece on the hips has to go with the arms and the head.
static void hang_rigid_torso(tree *self, const gltf *file) {
  const int *roles = self->roles->nodes;
  if (self->body->nodes[roles[ROLE_CHEST]].own.area > 0) return;
  for (int i = 0; i < file->primitive_count; i++) {
    const gltf_primitive *piece = &file->primitives[i];
    if (piece->skinned || self->body->nodes[piece->node].is_joint ||
        self->parents[piece->node] != roles[ROLE_HIPS])
      continue;
    if (primitive_bulk(file, piece).centre.z > self->body->nodes[roles[ROLE_WAIST]].origin.z)
      hang(self, piece->node, roles[ROLE_WAIST]);
  }
}

void join_chains(gltf *file, const build *body, bone_roles *roles) {
  tree self = {body, roles, allocate((size_t)file->node_count + 1, sizeof(int)), file->node_count};
  if (roles->nodes[ROLE_HIPS] == NO_NODE) roles->nodes[ROLE_HIPS] = add_root(file);
  for (int i = 0; i < file->node_count; i++) self.parents[i] = file->nodes[i].parent;

  join(&self, ROLE_HIPS, (int[]){ROLE_WAIST, ROLE_CHEST, ROLE_NECK, ROLE_HEAD}, 4);
  for (int limb = 0; limb < LIMB_COUNT; limb++) {
    int upper = limb_role(limb, LIMB_UPPER);
    join(&self, limb < FIRST_LEG ? ROLE_CHEST : ROLE_HIPS,
         (int[]){upper, upper + LIMB_LOWER, upper + LIMB_END}, LIMB_ROLES);
  }
  for (int i = 0; body->has_mesh && i < self.measured; i++) {
    if (is_stray(&self, i)) hang_stray(&self, i);
  }
  hang_rigid_torso(&self, file);

  int *moved_to = allocate((size_t)file->node_count, sizeof *moved_to);
  rehang_nodes(file, self.parents, moved_to);
  for (int role = 0; role < ROLE_COUNT; role++) {
    if (roles->nodes[role] != NO_NODE) roles->nodes[role] = moved_to[roles->nodes[role]];
  }
  free(moved_to);
  free(self.parents);
}
