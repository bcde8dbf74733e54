// Poses a skeleton: its parts' scenes, one over another, then spines and controls.
#ifndef MD25_POSE_BONES_H
#define MD25_POSE_BONES_H

#include "pose/anim_state.h"

// Whether a control is finite, and names bones that the character has.
bool mdi_is_control(const md25_character *character, const md25_bone_control *control);

// The bones of a part that owns a skeleton, in model space. `placement` is the part's own.
void mdi_pose_bones(const anim_state *f, int owner, const transform *placement, double time,
                    md25_transform *bones);

// Those of a part that has been posed, or that a host has made of a plain blend of stored poses.
void mdi_bones_of_part(const md25_part *posed, transform *placed);
transform mdi_place_one_bone(const model *m, const md25_weight *blend, int count, int bone);

#endif
