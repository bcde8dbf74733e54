// Covers a model with overlapping patches of points that move together.
#ifndef MD25_WOBBLE_PATCHES_H
#define MD25_WOBBLE_PATCHES_H

#include "wobble/eigen.h"
#include "wobble/points.h"

enum { PATCH_SIZE = EIGEN_SIZE };

typedef struct patch {
  point *points[PATCH_SIZE];
  int count; // less than PATCH_SIZE only if the model has no more
} patch;

typedef struct patch_list {
  patch *items;
  int count;
} patch_list;

// Each point is in at least one. The list is in scratch memory.
patch_list mdi_find_patches(loader *load, const model *m, const point_list *points);

#endif
