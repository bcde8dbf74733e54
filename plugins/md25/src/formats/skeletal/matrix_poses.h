// The skeletons of DPM and ZYM files, whose poses are big-endian matrices. Pose 0 is the rest pose.
#ifndef MD25_FORMATS_SKELETAL_MATRIX_POSES_H
#define MD25_FORMATS_SKELETAL_MATRIX_POSES_H

#include "formats/skeletal/skinned_mesh.h"

enum { MATRIX_SIZE = 48, SHORT_NAME_SIZE = 32 };

// Fills in the joints and finishes the skeleton, whose bones have their names and parents. Each of
// `poses` points to a matrix for every bone. Returns the bones' places in pose 0 with their scale
// as it is stored, since vertices are given relative to those. The joints themselves have none.
const transform *mdi_read_matrix_poses(const binary *in, model *m, skeleton_arrays arrays,
                                       const uint8_t *const *poses);

#endif
