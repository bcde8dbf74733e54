// An even sample of a character's vertices, for measuring poses quickly. Morphs are left out, and
// so is what it holds.
#ifndef ENGINE_BODY_POINTS_H
#define ENGINE_BODY_POINTS_H

#include "bake/rig/rig.h"

// The legs have the numbers of their body_side.
typedef enum body_region {
  REGION_LEFT_LEG,
  REGION_RIGHT_LEG,
  REGION_HIPS,
  REGION_TORSO
} body_region;

typedef struct body_points {
  const rig *body;
  int count;
  body_region *regions; // for each point
  gltf_primitive sample;
  mat4s *nodes;  // room for gltf_place_nodes
  vec3s *placed; // room for two poses
} body_points;

body_points body_points_create(const rig *body);
void body_points_free(body_points *self);

// The result lasts until the next call.
const vec3s *body_points_place(body_points *self, const gltf_pose *pose);

// How far the lowest point of the regions from `first` to `last` is above the floor. Negative is
// under it.
float body_points_clearance(body_points *self, const gltf_pose *pose, body_region first,
                            body_region last);

// The root mean square of how far the points are in one pose from where they are in another.
float body_points_distance(body_points *self, const gltf_pose *one, const gltf_pose *other);

// These move all of a character, whatever its feet hang from.
void body_move(const rig *body, gltf_pose *pose, vec3s by);
void body_turn(const rig *body, gltf_pose *pose, versors turn, vec3s pivot);

// Midway between the hip joints.
vec3s body_middle(const rig *body, const gltf_pose *pose);

#endif
