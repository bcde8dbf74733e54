// The steps that can be undone and redone. Each holds a file's text before and after, and is undone
// by a merge, so that what has been changed elsewhere since is left alone.
#ifndef ENGINE_EDIT_HISTORY_H
#define ENGINE_EDIT_HISTORY_H

#include "edit/sidecar_file.h"

typedef struct text_change {
  sidecar_file *file;
  sidecar_text from, to;
} text_change;

// A zeroed one is empty.
typedef struct edit_step {
  text_change *changes; // one for each file
  int count;
  int scene; // the last that it changed, or -1
} edit_step;

typedef struct step_stack {
  edit_step *items;
  int count;
} step_stack;

// A zeroed one is empty.
typedef struct edit_history {
  step_stack done, undone;
  edit_step open;
} edit_history;

void edit_history_free(edit_history *self);

// Adds to the open step that a file is about to get a new text.
void edit_history_note(edit_history *self, sidecar_file *file, const sidecar_text *text, int scene);

// Makes the open step the last that was done, unless it changed nothing.
void edit_history_close(edit_history *self);

// Each takes back one step, and gives the scene that it changed. If that clashes with a change from
// elsewhere, no file changes, the step is dropped and the result is false.
bool edit_history_rewind(edit_history *self); // the open one
bool edit_history_undo(edit_history *self, int *scene);
bool edit_history_redo(edit_history *self, int *scene);

#endif
