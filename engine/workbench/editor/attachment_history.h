// Each place and name that an attachment has had, for undo and redo.
#ifndef ENGINE_ATTACHMENT_HISTORY_H
#define ENGINE_ATTACHMENT_HISTORY_H

#include "measure/placed_attachment.h"

// A zeroed one is empty. The owner frees `steps`. To undo or redo, move `done` within 0 and
// `count`.
typedef struct attachment_history {
  placed_attachment *steps;
  int count, done;
} attachment_history;

placed_attachment attachment_history_now(const attachment_history *self);
void attachment_history_add(attachment_history *self, const placed_attachment *placed);

#endif
