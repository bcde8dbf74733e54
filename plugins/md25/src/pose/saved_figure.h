// A figure as a saved actor holds it. Everything goes by name, so that it outlasts edits to the
// character. docs/saving.md has the format.
#ifndef MD25_POSE_SAVED_FIGURE_H
#define MD25_POSE_SAVED_FIGURE_H

#include "base/tape.h"
#include "pose/figure.h"

void mdi_save_figure(tape *to, const figure *f);

typedef struct restored {
  int parts;                         // how many of the saved ones the character has
  const char *lost_kind, *lost_name; // the first thing that it lacks, or NULL; points into the tape
} restored;

// `f` must be fresh.
restored mdi_restore_figure(tape *from, figure *f);

#endif
