// Poses a skeleton: its parts' scenes, one over another, then spines and controls.
#ifndef MD25_POSE_BONES_H
#define MD25_POSE_BONES_H

#include "pose/anim_state.h"

// The bones of a part that owns a skeleton, in model space. `placement` is the part's own.
void mdi_pose_bones(const anim_state *anim, int owner, const transform *placement, double time,
                    md25_transform *bones);

// The bones of an md25_part, in model space. One that a host has filled in itself has no `bones`,
// and then they come from its blend.
void mdi_bones_of_part(const md25_part *posed, transform *placed);

// One bone of a plain blend of stored poses, in model space.
transform mdi_place_one_bone(const model *m, const md25_weight *blend, int count, int bone);

#endif
