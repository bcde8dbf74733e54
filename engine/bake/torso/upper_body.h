// Posing a character from the waist up, over hips and legs that are at rest. Angles are in degrees,
// and a positive pitch or lean is forwards and down.
#ifndef ENGINE_UPPER_BODY_H
#define ENGINE_UPPER_BODY_H

#include "bake/rig/limbs.h"
#include "bake/weapons/weapons.h"

typedef struct upper_body {
  const rig *body;
  const gltf *file;
  body_side
      hand; // the gun's. Angles and places are given for a right hand, and mirrored for a left
  const rig_limb *gun_arm, *free_arm;
  float arm_length;
  gltf_pose rest;
} upper_body;

upper_body upper_body_create(const rig *body, body_side hand);
void upper_body_free(upper_body *self);

versors pitch_turn(float pitch);

// Puts a clip's hips and legs at rest. The spine takes up the difference, so that the chest faces
// as it did.
void upper_body_settle(const upper_body *self, gltf_pose *pose);

// Adds to a pose whatever the nodes under `top`, and `top` itself, do between two others.
void upper_body_add(const upper_body *self, gltf_pose *pose, const gltf_pose *from,
                    const gltf_pose *to, int top);

// Shares a turn among the spine's bones.
void upper_body_bend(const upper_body *self, gltf_pose *pose, versors turn);

// Shares a turn between the neck and the head, if there are any.
void upper_body_nod(const upper_body *self, gltf_pose *pose, versors turn);

// Bends the spine under a head that looks where it did. A positive twist brings the gun's shoulder
// forwards.
void upper_body_twist(const upper_body *self, gltf_pose *pose, float twist, float lean);

// Puts a wrist at a place that is counted from its shoulder, in arm's lengths: forwards, toward the
// other arm, and up. The hand turns with the forearm.
void upper_body_reach(const upper_body *self, gltf_pose *pose, const rig_limb *arm, vec3s place);

// Lets an arm hang.
void upper_body_lower(const upper_body *self, gltf_pose *pose, const rig_limb *arm);

// From the shoulder to the wrist of the gun's arm.
vec3s upper_body_gun_hand(const upper_body *self, const gltf_pose *pose);

#endif
