// Which vertex of the original each point of a split player was made from. It is found from the
// whole-body scenes, in which the two look alike, so it needs to know nothing of how they were cut.
#ifndef ENGINE_SURVEY_LIKENESS_H
#define ENGINE_SURVEY_LIKENESS_H

#include "survey/performer.h"

typedef struct likeness {
  const md25_api *api;
  const md25_mesh *original;
  figure shape; // the split body, less the triangles that were added
  int *origins; // a vertex for each of its points; -1 if that is in doubt, or the point was added
  float size;   // of the original as it stands
  float kept_area; // the share of the original's surface that the split has
} likeness;

likeness likeness_find(performer *original, performer *split);
void likeness_free(likeness *self);

// The split body, bent into one of the original's stored poses. It has the triangles of `shape`.
figure likeness_in_pose(const likeness *self, int pose);

#endif
