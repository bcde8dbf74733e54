#include "bake/rig/trunk.h"

#include "bake/rig/hints.h"
#include "bake/rig/limbs.h"

#include <math.h>

static vec3s between(const build *body, const rig_limb limbs[2]) {
  return glms_vec3_center(body->nodes[limbs[0].upper].origin, body->nodes[limbs[1].upper].origin);
}

static bool carries_leg(const rig *self, int node) {
  return node_hangs_from(self->file, self->legs[SIDE_LEFT].upper, node) ||
         node_hangs_from(self->file, self->legs[SIDE_RIGHT].upper, node);
}

// Whether a node is on the body's middle line, and no part of a limb.
static bool is_central(const build *body, const rig *self, int node) {
  for (int side = 0; side < 2; side++) {
    if (node_hangs_from(self->file, node, self->arms[side].upper)) return false;
    if (node_hangs_from(self->file, node, self->legs[side].upper)) return false;
  }
  const build_node *found = &body->nodes[node];
  float aside = fabsf(found->own.centre.y - between(body, self->arms).y);
  return found->is_joint && found->own.area > 0 && aside < 0.04F * body->height;
}

static bool has_flesh(const build *body, int node) {
  return node != NO_NODE && body->nodes[node].own.area > 0.005F * body->whole.area;
}

// Whether a node is part of the body, as an animator's controls are not.
static bool hangs_from_flesh(const build *body, int node) {
  while (node != NO_NODE && !has_flesh(body, node)) node = body->file->nodes[node].parent;
  return node != NO_NODE;
}

int find_chest(const build *body, const rig *self) {
  int fork = common_ancestor(self->file, self->arms[0].upper, self->arms[1].upper);
  if (hangs_from_flesh(body, fork) && !carries_leg(self, fork)) return fork;

  vec3s breast = glms_vec3_lerp(between(body, self->arms), between(body, self->legs), 0.2F);
  int chest = NO_NODE;
  float nearest = INFINITY;
  for (int i = 0; i < self->file->node_count; i++) {
    if (!is_central(body, self, i)) continue;
    float far = glms_vec3_distance(body->nodes[i].own.centre, breast);
    if (body->nodes[i].hints & (HINT_EXTRA | HINT_HEAD)) far += 0.2F * body->height;
    if (far >= nearest) continue;
    chest = i;
    nearest = far;
  }
  // A spine of many bones may have another that starts below the shoulders.
  for (int i = chest + 1; chest != NO_NODE && i < self->file->node_count; i++) {
    vec3s step = glms_vec3_sub(body->nodes[i].origin, body->nodes[chest].origin);
    if (self->file->nodes[i].parent == chest && is_central(body, self, i) &&
        step.z > 2 * fabsf(step.x) &&
        body->nodes[i].origin.z < between(body, self->arms).z - 0.01F * body->height &&
        !(body->nodes[i].hints & HINT_HEAD))
      chest = i;
  }
  return chest;
}

int find_waist(const build *body, const rig *self, int chest) {
  float lowest = between(body, self->legs).z - 0.002F * body->height;
  int waist = chest;
  for (int count = 1; count < RIG_MOST_SPINE; count++) {
    int below = self->file->nodes[waist].parent;
    if (below == NO_NODE || carries_leg(self, below)) break;
    const build_node *node = &body->nodes[below];
    if (node->origin.z < lowest || (node->hints & HINT_PELVIS)) break;
    // The pelvis itself may start a little above the hip joints.
    if (body->has_mesh && has_flesh(body, below) && node->own.centre.z < lowest) break;
    waist = below;
  }
  return waist;
}

// A root on the floor does not go where the body goes.
static bool is_in_pelvis(const build *body, const rig *self, int node) {
  if (!has_flesh(body, node)) return false;
  float far = glms_vec3_distance(body->nodes[node].origin, between(body, self->legs));
  return far < 0.5F * body->nodes[self->legs[0].upper].reach;
}

int find_hips(const build *body, const rig *self, int waist) {
  const gltf *file = self->file;
  int below = file->nodes[waist].parent;
  int fork = common_ancestor(file, self->legs[0].upper, self->legs[1].upper);
  int hips = common_ancestor(file, fork, below);
  if (!is_in_pelvis(body, self, hips)) {
    if (is_in_pelvis(body, self, fork) && !node_hangs_from(file, fork, waist)) return fork;
    if (has_flesh(body, below)) return below;
  }
  // Some makers hang the thighs from the spine's first bone, and that from the pelvis.
  while (hips != NO_NODE && body->has_mesh && is_in_pelvis(body, self, file->nodes[hips].parent))
    hips = file->nodes[hips].parent;
  return hips;
}

static bool could_be_head(const build *body, const rig *self, int chest, int node) {
  return is_central(body, self, node) && !node_hangs_from(self->file, chest, node) &&
         body->nodes[node].own.centre.z > between(body, self->arms).z &&
         !(body->nodes[node].hints & HINT_EXTRA);
}

// With no mesh to go by, the head is where the neck branches into eyes and a jaw, or else its
// second bone.
static int find_bare_head(const build *body, const rig *self, int chest) {
  int head = NO_NODE;
  int most = 0;
  for (int i = 0; i < self->file->node_count; i++) {
    if (!could_be_head(body, self, chest, i)) continue;
    int children = 0;
    for (int k = i + 1; k < self->file->node_count; k++)
      children += self->file->nodes[k].parent == i;
    int parent = self->file->nodes[i].parent;
    bool is_second = parent != NO_NODE && self->file->nodes[parent].parent == chest;
    int score = 1 + is_second + 2 * (children > 1);
    if (score <= most) continue;
    head = i;
    most = score;
  }
  return head;
}

// How much of a bone's own surface lies above the shoulders.
static float area_above(const build *body, const rig *self, int node) {
  float shoulders = between(body, self->arms).z;
  float area = 0;
  for (int i = 0; i < body->speck_count; i++) {
    if (body->specks[i].joint == node && body->specks[i].at.z > shoulders)
      area += body->specks[i].area;
  }
  return area;
}

int find_head(const build *body, const rig *self, int chest) {
  int head = NO_NODE;
  for (int i = 0; i < self->file->node_count; i++) {
    if (!could_be_head(body, self, chest, i)) continue;
    if (body->nodes[i].hints & HINT_HEAD) return i;
    if (head == NO_NODE || body->nodes[i].own.area > body->nodes[head].own.area) head = i;
  }
  if (!body->has_mesh) return find_bare_head(body, self, chest);
  if (head == NO_NODE) return NO_NODE;

  // The largest may be a hat on the head, or an antenna on a body that has no head.
  int parent = self->file->nodes[head].parent;
  if (parent != NO_NODE && could_be_head(body, self, chest, parent) &&
      body->nodes[parent].own.area > 0.6F * body->nodes[head].own.area &&
      body->nodes[head].origin.z - body->nodes[parent].origin.z > 0.07F * body->height)
    head = parent;
  return body->nodes[head].all.area > 0.4F * area_above(body, self, chest) ? head : NO_NODE;
}

int find_neck(const build *body, int chest, int head) {
  if (!node_hangs_from(body->file, head, chest) || head == chest) return NO_NODE;
  int neck = head;
  while (body->file->nodes[neck].parent != chest) neck = body->file->nodes[neck].parent;
  return neck == head ? NO_NODE : neck;
}
