#include "edit/edit_history.h"

#include "base/memory.h"
#include "edit/text_merge.h"

#include <stdlib.h>

static void step_free(edit_step *step) {
  for (int i = 0; i < step->count; i++) {
    sidecar_text_free(&step->changes[i].from);
    sidecar_text_free(&step->changes[i].to);
  }
  free(step->changes);
  *step = (edit_step){0};
}

static void stack_clear(step_stack *stack) {
  for (int i = 0; i < stack->count; i++) step_free(&stack->items[i]);
  free(stack->items);
  *stack = (step_stack){0};
}

static void stack_push(step_stack *stack, edit_step step) {
  stack->items = reallocate(stack->items, (size_t)stack->count + 1, sizeof step);
  stack->items[stack->count++] = step;
}

void edit_history_free(edit_history *self) {
  stack_clear(&self->done);
  stack_clear(&self->undone);
  step_free(&self->open);
}

// The text that a change started from, with all else that has happened to its file since.
static bool without_change(const text_change *change, sidecar_text *result) {
  *result = sidecar_text_copy(&change->file->text);
  return text_merge(&change->to, &change->from, result) == 0;
}

void edit_history_note(edit_history *self, sidecar_file *file, const sidecar_text *text,
                       int scene) {
  edit_step *step = &self->open;
  int at = 0;
  while (at < step->count && step->changes[at].file != file) at++;
  if (at == step->count) {
    step->changes = grow_array(step->changes, step->count++, sizeof *step->changes);
    step->changes[at] =
        (text_change){file, sidecar_text_copy(&file->text), sidecar_text_copy(&file->text)};
  }
  text_change *change = &step->changes[at];
  sidecar_text from; // the file may have been followed in mid-step
  if (!without_change(change, &from)) {
    sidecar_text_free(&from);
    from = sidecar_text_copy(&file->text);
  }
  sidecar_text_free(&change->from);
  sidecar_text_free(&change->to);
  *change = (text_change){file, from, sidecar_text_copy(text)};
  step->scene = scene;
}

void edit_history_close(edit_history *self) {
  bool changed = false;
  for (int i = 0; i < self->open.count; i++)
    changed |= !sidecar_text_equal(&self->open.changes[i].from, &self->open.changes[i].to);
  if (changed) {
    stack_clear(&self->undone);
    stack_push(&self->done, self->open);
    self->open = (edit_step){0};
  }
  step_free(&self->open);
}

// Takes back the changes from `first` on, all or none, and makes each the change that it has just
// made.
static bool reverse(edit_step *step, int first) {
  if (first == step->count) return true;
  text_change *change = &step->changes[first];
  sidecar_file *file = change->file;
  sidecar_text text;
  bool merged = without_change(change, &text);
  sidecar_reading reading = sidecar_read(file->path, &text, file->model->pose_count);
  if (!merged || reading.error || !reverse(step, first + 1)) {
    sidecar_reading_free(&reading);
    sidecar_text_free(&text);
    return false;
  }
  *change = (text_change){file, change->to, change->from};
  sidecar_file_set(file, text, reading);
  return true;
}

bool edit_history_rewind(edit_history *self) {
  bool rewound = reverse(&self->open, 0);
  step_free(&self->open);
  return rewound;
}

static bool move_step(step_stack *from, step_stack *to, int *scene) {
  edit_step step = from->items[--from->count];
  if (!reverse(&step, 0)) {
    step_free(&step);
    return false;
  }
  *scene = step.scene;
  stack_push(to, step);
  return true;
}

bool edit_history_undo(edit_history *self, int *scene) {
  return move_step(&self->done, &self->undone, scene);
}

bool edit_history_redo(edit_history *self, int *scene) {
  return move_step(&self->undone, &self->done, scene);
}
