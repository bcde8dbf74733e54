#include "edit/sidecar_file.h"

#include "base/memory.h"
#include "base/report.h"
#include "base/system.h"
#include "base/text.h"
#include "edit/text_merge.h"
#include "files/output_file.h"
#include "plugins/files/src/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

sidecar_file *sidecar_file_create(const edited_model *model, const char *path, bool adds) {
  sidecar_file *self = allocate(1, sizeof *self);
  *self = (sidecar_file){.model = model,
                         .path = text_copy(path),
                         .adds = adds,
                         .text = sidecar_text_create("", 0),
                         .base = sidecar_text_create("", 0)};
  return self;
}

void sidecar_file_free(sidecar_file *self) {
  sidecar_text_free(&self->text);
  sidecar_text_free(&self->base);
  sidecar_text_free(&self->hidden);
  sidecar_reading_free(&self->reading);
  sidecar_draft_free(&self->draft);
  sidecar_place_free(&self->place);
  free(self->seen.bytes);
  free(self->fault);
  free(self->path);
  free(self);
}

bool sidecar_file_is_unsaved(const sidecar_file *self) {
  return !sidecar_text_equal(&self->text, &self->base);
}

void sidecar_file_set(sidecar_file *self, sidecar_text text, sidecar_reading reading) {
  sidecar_text_free(&self->text);
  sidecar_reading_free(&self->reading);
  self->text = text;
  self->reading = reading;
}

static void set_base(sidecar_file *self, const sidecar_text *text, bool is_stand_in) {
  sidecar_text_free(&self->base);
  self->base = sidecar_text_copy(text);
  self->is_stand_in = is_stand_in;
}

// ---- Following ---------------------------------------------------------------------------------

// Returns false after setting the fault.
static bool is_readable(sidecar_file *self, const sidecar_reading *reading, const char *advice) {
  if (!reading->error) return true;
  self->fault = text_format("%s:%d: %s%s", path_file_name(self->path), reading->error_line,
                            reading->error, advice);
  return false;
}

static char *take_in(sidecar_file *self, const sidecar_text *theirs, bool is_stand_in) {
  sidecar_reading reading = sidecar_read(self->path, theirs, self->model->pose_count);
  bool readable = is_readable(self, &reading, "");
  sidecar_reading_free(&reading);
  if (!readable) return NULL;
  sidecar_text merged = sidecar_text_copy(theirs);
  int conflict = text_merge(&self->base, &self->text, &merged);
  reading = sidecar_read(self->path, &merged, self->model->pose_count);
  if (!is_readable(self, &reading, " (with the unsaved edits; undo those, and save again)")) {
    sidecar_reading_free(&reading);
    sidecar_text_free(&merged);
    return NULL;
  }
  sidecar_file_set(self, merged, reading);
  set_base(self, theirs, is_stand_in);
  if (conflict == 0) return NULL;
  return text_format(
      "%s:%d was changed both here and in another editor. The other's line stands, and "
      "what was written here is kept below it as a remark",
      path_file_name(self->path), conflict);
}

static char *take_in_draft(sidecar_file *self) {
  sidecar_draft_free(&self->draft);
  if (self->adds) {
    self->draft.text = sidecar_text_create("", 0);
  } else if (!sidecar_draft_create(&self->draft, self->model->owner, self->model->path)) {
    self->fault = text_copy(report_latest(MD25_ERROR));
    return NULL;
  }
  return take_in(self, &self->draft.text, true);
}

char *sidecar_file_follow(sidecar_file *self) {
  const search_path *search = &self->model->owner->search;
  free(self->fault);
  self->fault = NULL;
  sidecar_place_free(&self->place);
  self->place = sidecar_place_find(self->model->owner, self->path, self->model->path);
  free(self->seen.bytes);
  self->seen = search_path_read(search, self->path);
  path_kind kind = search_path_kind(search, self->path);
  if (!self->seen.bytes && (kind == PATH_FILE || kind == PATH_SPECIAL)) {
    self->fault = text_format("cannot read %s: %s", path_file_name(self->path), self->seen.problem);
    return NULL;
  }
  // Some editors remove or empty a file on the way to saving it.
  bool is_gone = !self->seen.bytes || (self->seen.size == 0 && self->base.size > 0);
  if (is_gone && !self->is_stand_in && sidecar_file_is_unsaved(self)) {
    if (!self->seen.bytes) return NULL;
    self->fault = text_format("%s is empty, so another editor may be saving it; if not, delete it",
                              path_file_name(self->path));
    return NULL;
  }
  if (!self->seen.bytes) return take_in_draft(self);
  sidecar_text theirs = sidecar_text_create(self->seen.bytes, self->seen.size);
  char *message = take_in(self, &theirs, false);
  sidecar_text_free(&theirs);
  return message;
}

// ---- Saving ------------------------------------------------------------------------------------

static bool cannot(const char *action, const char *file) {
  return FAIL(path_for_display(file), 0, "cannot %s it: %s", action, system_failure(errno));
}

static bool make_folder(const char *folder) {
  if (system_path_kind(folder) != PATH_MISSING || path_is_root(folder)) return true;
  char *parent = path_folder(folder);
  bool made = make_folder(parent) && (system_make_folder(folder) || cannot("make", folder));
  free(parent);
  return made;
}

static bool check_unchanged(const sidecar_file *self) {
  input_file now = search_path_read(&self->model->owner->search, self->path), seen = self->seen;
  bool same = now.bytes && seen.bytes
                  ? now.size == seen.size && memcmp(now.bytes, seen.bytes, now.size) == 0
                  : !now.bytes && !seen.bytes;
  free(now.bytes);
  return same || FAIL(path_for_display(self->place.file), 0,
                      "another editor saved it at the same moment; save again, to keep both");
}

static bool write_text(FILE *stream, void *user) {
  const sidecar_text *text = user;
  fwrite(text->bytes, 1, text->size, stream);
  return true;
}

// The old file is looked at last, when the new one is on the disk, as that is what takes time.
static bool replace(sidecar_file *self) {
  char *real = system_real_path(self->place.file); // so that a link stays a link
  const char *file = real ? real : self->place.file;
  char *folder = path_folder(file), *staged = NULL;
  if (make_folder(folder))
    staged = output_file_stage(self->place.file, folder, file, write_text, &self->text);
  bool done = staged && check_unchanged(self) &&
              (system_replace_file(staged, file) || cannot("write", file));
  if (staged && !done) system_remove(staged);
  if (done && !real && !self->hidden.bytes) self->hidden = sidecar_text_copy(&self->base);
  free(staged);
  free(folder);
  free(real);
  return done;
}

static bool withdraw(sidecar_file *self) {
  const char *file = self->place.file;
  bool done =
      check_unchanged(self) && (system_remove(file) || errno == ENOENT || cannot("remove", file));
  if (done) sidecar_text_free(&self->hidden);
  return done;
}

char *sidecar_file_save(sidecar_file *self) {
  if (self->place.obstacle) return text_copy(self->place.obstacle);
  if (self->fault) return text_copy(self->fault);
  bool is_undone = self->hidden.bytes && sidecar_text_equal(&self->text, &self->hidden);
  bool saved = output_check_links(self->place.file, &self->model->owner->search) &&
               (is_undone ? withdraw(self) : replace(self));
  if (!saved) return text_copy(report_latest(MD25_ERROR));
  set_base(self, &self->text, false);
  return NULL;
}

// The caller frees it.
static char *unused_name(const char *file) {
  char *name = text_format("%s.unsaved", file);
  for (int number = 2; system_path_kind(name) != PATH_MISSING; number++) {
    free(name);
    name = text_format("%s.unsaved%d", file, number);
  }
  return name;
}

void sidecar_file_set_aside(sidecar_file *self) {
  const char *leaf = path_file_name(self->path);
  char *file = unused_name(self->place.file ? self->place.file : leaf), *folder = path_folder(file);
  if (output_check_links(file, &self->model->owner->search) &&
      (!self->place.file || make_folder(folder)) &&
      output_file_write(file, write_text, &self->text)) {
    report(MD25_WARNING, path_for_display(file), 0,
           "this has the edits that were not saved; to use them, put it in the place of %s", leaf);
  }
  free(folder);
  free(file);
}
