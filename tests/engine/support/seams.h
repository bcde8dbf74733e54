// How well the parts of a split character meet, as the plugin poses them.
#ifndef TEST_SEAMS_H
#define TEST_SEAMS_H

#include "support/mannequin.h"

// The vertices that two parts have in common: those that lie together in all of death_a.
typedef struct shared_vertices {
  int parts[2];
  int (*pairs)[2];
  int count;
} shared_vertices;

shared_vertices seam_between(mannequin *split, int below, int above);

// The widest gap in every pose of both halves, and in seeded mixes and fades of them. That of the
// waist is an upper bound for any legs with any torso.
double seam_widest_gap(mannequin *split, const shared_vertices *seam);

// The most back faces in view at the waist, in square units, over seeded mixes of poses with the
// torso twisted by up to 45 degrees.
double seam_largest_hole(mannequin *split, int tries);

#endif
