#include "workbench/editor/editor_view.h"

#include <string.h>

// NULL if no such thing is chosen.
static const char *name_now(const editor_view *self, name_kind kind) {
  const written_scene *scene = editor_scene(&self->editor);
  const attachment_history *placed = &self->attachment;
  if (kind == NAME_OF_SCENE && scene) return scene->info.name;
  if (kind == NAME_OF_CUE && self->editor.cue >= 0) return scene->cues[self->editor.cue].name;
  if (kind == NAME_OF_ATTACHMENT && placed->done > 0) return placed->steps[placed->done - 1].name;
  return NULL;
}

void editor_view_begin_typing(editor_view *self, name_kind kind) {
  const char *name = name_now(self, kind);
  if (!name) return;
  self->typing = kind;
  text_field_begin(&self->field, name);
}

void editor_view_name(editor_view *self, name_kind kind, const char *name) {
  const char *old = name_now(self, kind);
  if (!old || !*name || strcmp(old, name) == 0) return;
  if (kind == NAME_OF_ATTACHMENT) {
    placed_attachment placed = attachment_history_now(&self->attachment);
    SDL_utf8strlcpy(placed.name, name, sizeof placed.name);
    attachment_history_add(&self->attachment, &placed);
  } else if (kind == NAME_OF_CUE) {
    editor_apply(&self->editor,
                 (scene_edit){EDIT_RENAME_CUE, .name = name, .cue = self->editor.cue});
  } else {
    editor_name_scene(&self->editor, name, &self->offered);
  }
}

void editor_view_end_typing(editor_view *self) {
  editor_view_name(self, self->typing, self->field.text);
  self->typing = NAME_OF_NOTHING;
}

void editor_view_resume_typing(editor_view *self) {
  if (!name_now(self, self->typing)) self->typing = NAME_OF_NOTHING;
}

bool editor_view_can_step(const editor_view *self, int direction) {
  int done = self->attachment.done + direction;
  if (self->placing) return done >= 0 && done <= self->attachment.count;
  scene_document_status status = editor_status(&self->editor);
  return direction < 0 ? status.can_undo : status.can_redo;
}

void editor_view_step(editor_view *self, int direction) {
  if (!editor_view_can_step(self, direction)) return;
  self->strip.held = (strip_hit){0};
  if (self->placing) {
    self->attachment.done += direction;
  } else {
    (direction < 0 ? editor_undo : editor_redo)(&self->editor);
  }
}
