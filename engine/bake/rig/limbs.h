// Changing a pose by hand: turning and moving its nodes, and swinging and bending its limbs.
//
// Every point, direction and turn here is in the model's space, the file's `placement` included,
// however a node's parents are turned, scaled or mirrored. What hangs from a node goes with it.
#ifndef ENGINE_LIMBS_H
#define ENGINE_LIMBS_H

#include "bake/rig/rig.h"

// The shortest turn from one direction to another. They may have any length, and be opposite. It is
// no turn if either is zero.
versors turn_between(vec3s from, vec3s to);

// Whether `node` is `ancestor`, or lies under it. It is false if either is NO_NODE.
bool node_hangs_from(const gltf *file, int node, int ancestor);

// These cost a walk up to the root. NO_NODE stands for the placement.
mat4s node_matrix(const gltf *file, const gltf_pose *pose, int node);
vec3s node_position(const gltf *file, const gltf_pose *pose, int node);

// A node's axes are its maker's choice, so compare this only with the same node's in another pose.
versors node_rotation(const gltf *file, const gltf_pose *pose, int node);

void node_turn(const gltf *file, gltf_pose *pose, int node, versors turn); // about its own origin
void node_turn_about(const gltf *file, gltf_pose *pose, int node, versors turn, vec3s pivot);
void node_set_rotation(const gltf *file, gltf_pose *pose, int node, versors rotation);
void node_move(const gltf *file, gltf_pose *pose, int node, vec3s by);

// The hand or the foot, or else the last bone that there is: `tip` is in its space.
int limb_last(const rig_limb *limb);

// The grip, or the sole's middle.
vec3s limb_tip(const gltf *file, const gltf_pose *pose, const rig_limb *limb);

// The wrist or the ankle; the tip of a limb with no hand or foot.
vec3s limb_end(const gltf *file, const gltf_pose *pose, const rig_limb *limb);

// From the shoulder or hip to limb_end, were the limb straight.
float limb_length(const gltf *file, const gltf_pose *pose, const rig_limb *limb);

// Midway between the shoulders, or between the hip joints.
vec3s limbs_middle(const gltf *file, const gltf_pose *pose, const rig_limb pair[2]);

// Turns a whole limb about its shoulder or hip, bent as it is.
void limb_turn(const gltf *file, gltf_pose *pose, const rig_limb *limb, versors turn);

// Turns a whole limb so that limb_end lies in a direction from its shoulder or hip.
void limb_swing(const gltf *file, gltf_pose *pose, const rig_limb *limb, vec3s direction);

// Brings limb_end to a target, or as near as it goes: a limb of one bone only points at it. The
// elbow or knee sticks out toward `bend`, a direction; if that is zero, it stays on the side where
// it is. The hand or foot keeps its rotation. Returns how far from the target it ends.
float limb_reach(const gltf *file, gltf_pose *pose, const rig_limb *limb, vec3s target, vec3s bend);

#endif
