// Finds a skeleton's upper body and spine by its shape, whatever its bones are called. It goes
// by where the vertices are, so unlike borrow/humanoid.h it needs no arms or legs in pairs.
#ifndef MD25_LOAD_UPPER_BODY_H
#define MD25_LOAD_UPPER_BODY_H

#include "model/model.h"

enum { MAX_FOUND_SPINE = 8 };

// Bones from the waist up, each the parent of the next. The upper body is all that hangs from the
// first, and the arms and head hang from the last.
typedef struct found_spine {
  int bones[MAX_FOUND_SPINE];
  int count; // 0 if the model has no upper body apart from its legs
} found_spine;

// The model must stand upright in `pose`.
found_spine mdi_find_upper_body(loader *load, const model *m, int pose);

#endif
