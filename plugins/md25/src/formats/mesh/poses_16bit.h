// Poses with 16 bits to an axis.
#ifndef MD25_FORMATS_MESH_POSES_16BIT_H
#define MD25_FORMATS_MESH_POSES_16BIT_H

#include "model/model.h"

// Stores `count` positions, of three finite floats each, and leaves the normals to the caller.
// `bytes` has room for the pose's `bytes` and then its `fine`, and must be kept.
void mdi_store_fine_pose(const float *positions, int count, uint8_t *bytes, md25_stored_pose *pose);

#endif
