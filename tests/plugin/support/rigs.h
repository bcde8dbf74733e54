// Skeletal characters as IQM files: bipeds of 37 and 52 bones, with a few scenes.
#ifndef TEST_RIGS_H
#define TEST_RIGS_H

#include "models.h"

// Hips are at 20 x legs and soles at 0. Every bone has a triangle of its own. The scenes are:
//   idle    pose 0, which is the rest pose
//   crouch  pose 1: the thighs level, the shins upright, and the hips lower by a thigh
//   run     poses 2 to 5: the hips go 3 units further a pose, and the left thigh swings 20 more
//   flinch  poses 6 and 7: standing, with spine1 pitched 30 degrees and the left upper arm 90
typedef struct rig_options {
  bool large;       // 52 bones in another order: no ponytail, a spine3 below the neck, and 17 more
  float legs;       // times the usual length; 0 is 1
  bool still;       // no scenes
  bool poses_alone; // no joints or mesh
  const char *hips; // another name for "pelvis"
  bool anonymous;   // every bone is called "Bone"
  bool leans;       // the hips are pitched 40 degrees in `run`
  bool big_head;    // it is 56 tall, so its hands hang as low as knees usually are
  enum {
    LEGS_ON_HIPS,
    LEGS_ON_SPINE,
    FEET_ON_HIPS
  } legs_hang; // the last has the rest on the spine
} rig_options;

blob make_rig(rig_options options);

#endif
