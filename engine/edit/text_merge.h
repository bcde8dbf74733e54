// Joins two sets of changes to one text, line by line.
#ifndef ENGINE_TEXT_MERGE_H
#define ENGINE_TEXT_MERGE_H

#include "edit/sidecar_text.h"

// Makes the changes that lead from `base` to `ours` in `theirs`, which keeps its encoding and its
// line ends. Where both changed a line, theirs stays, and ours goes below it as a remark. Returns
// the number of the first such line in `theirs` as it was, from 1; or 0 if there is none.
int text_merge(const sidecar_text *base, const sidecar_text *ours, sidecar_text *theirs);

#endif
