// A body that is built of separate pieces, as robots are, and which of them touch.
#ifndef ENGINE_SURVEY_PIECES_H
#define ENGINE_SURVEY_PIECES_H

#include "survey/figure.h"

typedef struct pieces {
  int count;
  int *triangles, *starts; // a piece's triangles run from its start to the next piece's
  int (*contacts)[2];      // pairs of pieces that touch in every sample
  int contact_count;
  float size; // of the body
} pieces;

// `samples` are poses of one body. `twins` gives, for each point, one that it is joined to.
pieces pieces_find(const figure *samples, int sample_count, const int *twins, float size);
void pieces_free(pieces *self);

// Forgets the contacts that are broken in a further pose of the original.
void pieces_allow(pieces *self, const figure *original);

// Whether pieces that were in touch, if only by way of others, still are in another pose.
bool pieces_hold_together(const pieces *self, const figure *posed);

#endif
