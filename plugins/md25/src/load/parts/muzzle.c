#include "load/parts/muzzle.h"

#include "model/bounds.h"

#include <string.h>

static const float speck_length = 2;  // units
static const float tip_depth = 0.03F; // as a share of the weapon's length

static vec3 position_of(const model *weapon, int pose, int vertex) {
  return mdi_vertex_position(&weapon->mesh.poses[pose], vertex);
}

// How far the weapon gets along +X if `sign` is 1, or along -X if it is -1.
static float reach_in(const model *weapon, int pose, float sign) {
  float reach = -INFINITY;
  for (int i = 0; i < weapon->mesh.vertex_count; i++)
    reach = larger(reach, sign * position_of(weapon, pose, i).x);
  return reach;
}

static float length_in(const model *weapon, int pose) {
  return reach_in(weapon, pose, 1) + reach_in(weapon, pose, -1);
}

// An attack may take a pose or two to bring the weapon round.
static int find_pointing_pose(const model *weapon, const md25_scene *aiming) {
  int first = aiming->first, count = weapon->mesh.pose_count - first;
  if (count > aiming->count) count = aiming->count;
  if (first < 0 || count <= 0) return 0;
  float longest = 0;
  for (int i = 0; i < count; i++) longest = larger(longest, length_in(weapon, first + i));
  while (length_in(weapon, first) < 0.85F * longest) first++;
  return first;
}

// The middle of the weapon's front end.
static vec3 find_tip(const model *weapon, int pose) {
  float front = reach_in(weapon, pose, 1);
  float behind = front - tip_depth * length_in(weapon, pose);
  vec3 low = {front, INFINITY, INFINITY}, high = {front, -INFINITY, -INFINITY};
  for (int i = 0; i < weapon->mesh.vertex_count; i++) {
    vec3 at = position_of(weapon, pose, i);
    if (at.x < behind) continue;
    low = (vec3){front, smaller(low.y, at.y), smaller(low.z, at.z)};
    high = (vec3){front, larger(high.y, at.y), larger(high.z, at.z)};
  }
  return scaled(add_scaled(low, high, 1), 0.5F);
}

// The vertex furthest from a line. With a zero `direction`, that is from the point `from`.
static int find_furthest(const model *weapon, int pose, vec3 from, vec3 direction) {
  int furthest = 0;
  float most = 0;
  for (int i = 0; i < weapon->mesh.vertex_count; i++) {
    vec3 lever = subtract(position_of(weapon, pose, i), from);
    lever = add_scaled(lever, direction, -dot(lever, direction));
    if (dot(lever, lever) > most) furthest = i;
    most = larger(most, dot(lever, lever));
  }
  return furthest;
}

// Three vertices that lie far apart, so that rounding hardly shakes a space that is made of them.
typedef struct tripod {
  int front, back, side;
} tripod;

static tripod find_tripod(const model *weapon, int pose, vec3 tip) {
  const vec3 none = {0, 0, 0};
  tripod found = {.back = find_furthest(weapon, pose, tip, none)};
  vec3 back = position_of(weapon, pose, found.back);
  found.front = find_furthest(weapon, pose, back, none);
  vec3 along = mdi_normalize(subtract(position_of(weapon, pose, found.front), back), none);
  found.side = find_furthest(weapon, pose, back, along);
  return found;
}

static transform space_of(const model *weapon, int pose, tripod legs) {
  vec3 front = position_of(weapon, pose, legs.front);
  return mdi_orthonormalize(
      &(transform){.forward = subtract(front, position_of(weapon, pose, legs.back)),
                   .up = subtract(position_of(weapon, pose, legs.side), front),
                   .origin = front});
}

static void attach_to_tip(loader *load, model *weapon, int pointing) {
  vec3 tip = find_tip(weapon, pointing);
  tripod legs = find_tripod(weapon, pointing, tip);
  transform space = space_of(weapon, pointing, legs);
  transform at_tip = IDENTITY;
  at_tip.origin = tip;
  transform offset = mdi_relative_to(&space, &at_tip);
  transform *poses = mdi_add_attachment(load, weapon, MUZZLE, false);
  for (int i = 0; i < weapon->mesh.pose_count; i++) {
    space = space_of(weapon, i, legs);
    poses[i] = mdi_compose(&space, &offset);
  }
}

void mdi_guess_muzzle(loader *load, model *weapon, const scene_list *scenes, const char *from) {
  if (has_attachment(weapon, MUZZLE) || weapon->mesh.bone_count > 0 ||
      weapon->mesh.vertex_count == 0)
    return;
  const attachment *tag = mdi_find_attachment(weapon, from);
  if (tag) {
    memcpy(mdi_add_attachment(load, weapon, MUZZLE, tag->is_tag), tag->poses,
           (size_t)weapon->mesh.pose_count * sizeof *tag->poses);
    return;
  }
  int aiming = mdi_find_scene(scenes, from);
  int pose = aiming >= 0 ? find_pointing_pose(weapon, &scenes->items[aiming].info) : 0;
  if (length_in(weapon, pose) > speck_length) attach_to_tip(load, weapon, pose);
}
