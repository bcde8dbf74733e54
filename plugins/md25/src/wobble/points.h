// A model's distinct points. Vertices that coincide in every pose, as along a skin's seam, are one.
#ifndef MD25_WOBBLE_POINTS_H
#define MD25_WOBBLE_POINTS_H

#include "model/model.h"

// Loops over coordinates go a block at a time, since compilers vectorize loops of a fixed length.
enum { BLOCK = 32 };

typedef struct point {
  int vertex;                 // the first stored vertex that is at it
  const int16_t *coordinates; // the bytes of X, Y and Z for each pose, then zeros to fill a block
  float *shifts;              // for each coordinate, a weighted sum of the steps to move it by
  float weight;               // the sum of those weights
} point;

typedef struct point_list {
  point *items;
  int count;
  int length;          // of each point's arrays
  int varied;          // how many of those coordinates differ among the points
  const int *point_of; // for each stored vertex
} point_list;

// The list is in scratch memory, and its shifts are 0.
point_list mdi_find_points(loader *load, const model *m);

#endif
