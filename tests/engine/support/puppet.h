// A made-up skinned humanoid, written as a .gltf and a .bin, in the ways of many makers.
//
// Its clips are Idle, Walk, Run, Jump, Crouch_Idle, Aim, Shoot and Death. Its body is closed tubes,
// one of which runs unbroken from the pelvis to the chest, in one plain colour.
#ifndef TEST_PUPPET_H
#define TEST_PUPPET_H

#include "bake/rig/roles.h"

typedef enum puppet_names { NAMES_PLAIN, NAMES_MIXAMO, NAMES_NONSENSE, NAMES_NONE } puppet_names;

// A zeroed one is a plain figure, 1.8 m tall, in a T-pose, that keeps all of glTF's customs.
typedef struct puppet_style {
  puppet_names names;
  unsigned axes_seed; // if not 0, each bone's own axes are turned at random
  int quarter_turns;  // of its facing
  bool z_up;
  bool centimetres;   // under a root that is scaled by 0.01 and turned
  bool mirrored_root; // under a root that is scaled by -1
  bool rest_lies;     // on its back, though its clips stand
  float arm_droop;    // at rest, in degrees: 45 is an A-pose
  float elbow_bend;   // at rest, in degrees
  float leg_stretch;  // from -0.3 to 0.2
  int extra_spine;    // up to 3 bones between the waist and the chest
  bool collar_bones, fingers, twist_bones, ik_bones, tail, wings, cape;
  bool loose_feet, loose_hands; // they hang from the root
  bool flat;                    // so do the limbs, as Rigify's deforming bones do
  bool biped;      // the thighs hang from the spine's first bone, and the arms from the neck
  bool gun;        // a rigid mesh in the right hand
  bool still_arms; // its clips leave them at rest
  bool no_mesh, no_clips;
} puppet_style;

// Any seed but 0 gives a mix of styles, with a mesh and clips.
puppet_style puppet_style_of(unsigned seed);

// Writes NAME.gltf and NAME.bin in the current folder. Returns each role's node in the file.
bone_roles puppet_write(const char *name, puppet_style style);

#endif
