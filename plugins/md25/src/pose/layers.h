// Blends a skeleton's poses into joints, one part's scenes over another's.
#ifndef MD25_POSE_LAYERS_H
#define MD25_POSE_LAYERS_H

#include "pose/joint_kernels.h"
#include "pose/track.h"

// One part's track, as it applies to a skeleton that several parts may move.
typedef struct layer {
  const model *source;
  const track *playing;
  const scene_list *scenes;
  bool masks_apply;        // the scenes' @bones are numbered as this model's are
  const bone_set *bones;   // those that it moves; NULL for the bottom layer, which moves them all
  const int *facing_spine; // the bones that make up for the hips' turn, from the lowest
  int facing_count;        // 0 unless the part has keep_facing
} layer;

// Where a masked scene leaves a bone alone, an upper layer keeps what `joints` has already, and the
// bottom layer shares the bone among its other slots.
void mdi_apply_layer(kernel with, const layer *l, double time, joint_group *joints);

#endif
