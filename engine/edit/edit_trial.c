#include "edit/edit_trial.h"

#include "base/text.h"
#include "edit/line_writer.h"
#include "edit/renumbering.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>

static bool adds_line(const scene_edit *edit) {
  return edit->kind == EDIT_ADD || edit->kind == EDIT_VARIANT;
}

static char *check_encoding(const sidecar_file *file, const scene_values *values) {
  const written_scene *scene = &values->scene;
  bool held = sidecar_text_can_hold(&file->text, scene->info.name);
  for (int i = 0; held && i < scene->cue_count; i++)
    held = sidecar_text_can_hold(&file->text, scene->cues[i].name);
  return held ? NULL
              : text_format("%s is in Windows-1252, which lacks a letter of that name; choose "
                            "another, or save the file as UTF-8",
                            path_file_name(file->path));
}

static char *cannot_express(const sidecar_file *file, int line) {
  return text_format(
      "%s:%d: written as it is, this line cannot take that change and no other; make "
      "it in a text editor",
      path_file_name(file->path), line);
}

// Finds what became of each scene but the edited one, whose number is -1 if it is new. Returns
// whether they all say what they did.
static bool compare_rest(const edit_trial *self, const scene_order *before, int edited,
                         bool deleted, renumbering *changes) {
  bool same = true;
  for (int i = 0; i < before->count; i++) {
    const ordered_scene *was = &before->items[i];
    if (deleted && i == edited) continue;
    int line =
        was->line - (deleted && was->file == self->file && was->line > before->items[edited].line);
    int number = scene_order_find_line(&self->scenes, was->file, line, i - 1);
    same &= number >= 0 &&
            (i == edited || scene_values_equal(&was->values, &self->scenes.items[number].values));
    renumbering_add(changes, was->values.scene.info.name, i, number);
  }
  return same;
}

// What is to be said of the first change to a sidecar, or NULL.
static const char *first_warning(const edit_trial *self, const sidecar_file *file) {
  if (file->adds || sidecar_text_equal(&self->text, &file->text)) return NULL;
  if (file->is_stand_in) return sidecar_file_is_unsaved(file) ? NULL : file->draft.warning;
  if ((file->reading.count == 0) == (self->reading.count == 0)) return NULL;
  return "A model whose sidecar has no scenes keeps its own, so this renumbers them all.";
}

static void read_back(edit_trial *self, const sidecar_set *set, int edited,
                      const scene_values *wanted) {
  const sidecar_file *file = set->files[self->file];
  self->reading = sidecar_read(file->path, &self->text, set->model.pose_count);
  if (self->reading.error) {
    self->refusal = text_copy(self->reading.error);
    return;
  }
  self->scenes = sidecar_set_try(set, self->file, &self->reading);
  bool is_new = edited < 0;
  int line = is_new ? file->reading.count : set->scenes.items[edited].line;
  if (wanted) self->scene = scene_order_find_line(&self->scenes, self->file, line, 0);
  renumbering changes = {0};
  bool exact = compare_rest(self, &set->scenes, edited, !wanted, &changes) &&
               self->reading.count == file->reading.count + is_new - !wanted &&
               (!wanted || (self->scene >= 0 &&
                            scene_values_equal(wanted, &self->scenes.items[self->scene].values)));
  char *numbers = renumbering_finish(&changes);
  const char *first = first_warning(self, file);
  if (!exact)
    self->refusal =
        cannot_express(file, is_new ? 1 : file->reading.lines[line].values.scene.info.line);
  if (first || numbers) self->warning = text_copy(first ? first : numbers);
  free(numbers);
}

edit_trial edit_trial_run(const sidecar_set *set, const scene_edit *edit) {
  edit_trial self = {.scene = -1};
  if (edit->kind != EDIT_ADD && (edit->scene < 0 || edit->scene >= set->scenes.count)) {
    self.refusal = text_copy("that scene is no longer there");
    return self;
  }
  int edited = adds_line(edit) ? -1 : edit->scene;
  const ordered_scene *scenes = set->scenes.items;
  self.file = edited < 0 ? sidecar_set_home(set) : scenes[edited].file;
  const sidecar_file *file = set->files[self.file];
  self.text = sidecar_text_copy(&file->text);
  if (edit->kind == EDIT_DELETE) {
    line_remove(&self.text, &file->reading.lines[scenes[edited].line]);
    read_back(&self, set, edited, NULL);
    return self;
  }
  revised_scene wanted;
  self.refusal = revised_scene_create(&wanted, &set->scenes, edit, set->model.pose_count);
  if (!self.refusal) self.refusal = check_encoding(file, &wanted.values);
  if (!self.refusal) {
    if (edited >= 0) line_rewrite(&self.text, &file->reading, &scenes[edited], &wanted);
    if (edited < 0) line_append(&self.text, &file->reading, &wanted.values);
    read_back(&self, set, edited, &wanted.values);
  }
  revised_scene_free(&wanted);
  return self;
}

void edit_trial_free(edit_trial *self) {
  sidecar_text_free(&self->text);
  sidecar_reading_free(&self->reading);
  free(self->scenes.items);
  free(self->refusal);
  free(self->warning);
}
