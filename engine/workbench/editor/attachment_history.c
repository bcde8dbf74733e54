#include "workbench/editor/attachment_history.h"

#include "base/memory.h"

placed_attachment attachment_history_now(const attachment_history *self) {
  return self->done > 0 ? self->steps[self->done - 1] : (placed_attachment){0};
}

void attachment_history_add(attachment_history *self, const placed_attachment *placed) {
  self->count = ++self->done;
  self->steps = reallocate(self->steps, (size_t)self->count, sizeof *self->steps);
  self->steps[self->count - 1] = *placed;
}
