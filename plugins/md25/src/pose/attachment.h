// Where a bone, a tag or another named attachment is in a blend of poses.
#ifndef MD25_POSE_ATTACHMENT_H
#define MD25_POSE_ATTACHMENT_H

#include "model/model.h"

// In model space. If `bones` is NULL, they come from the blend. Returns false if there is none.
bool mdi_locate_attachment(const model *m, const char *name, const md25_weight *weights, int count,
                           const md25_transform *bones, transform *found);

#endif
