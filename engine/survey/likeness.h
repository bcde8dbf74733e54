// Where each point of a split player lies on the player that it was made from. It is found from the
// whole-body scenes, in which the two look alike, so it needs to know nothing of how they were cut.
#ifndef ENGINE_SURVEY_LIKENESS_H
#define ENGINE_SURVEY_LIKENESS_H

#include "survey/performer.h"

typedef struct origin {
  int triangle; // of the original's body; -1 for a point that was added, such as a cap's tip
  vec3s shares;
} origin;

typedef struct likeness {
  const md25_api *api;
  const md25_mesh *original;
  figure shape;    // the split body, less the triangles that were added
  origin *origins; // for each of its points
  float size;      // of the original as it stands
  float kept_area; // the share of the original's surface that the split has
} likeness;

likeness likeness_find(performer *original, performer *split);
void likeness_free(likeness *self);

// The split body, bent into one of the original's stored poses. It has the triangles of `shape`.
figure likeness_in_pose(const likeness *self, int pose);

#endif
