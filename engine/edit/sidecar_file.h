// One sidecar that is being edited, while other programs may edit it too.
#ifndef ENGINE_SIDECAR_FILE_H
#define ENGINE_SIDECAR_FILE_H

#include "edit/sidecar_draft.h"
#include "edit/sidecar_place.h"
#include "edit/sidecar_reading.h"

// A model, as its sidecars need to know it.
typedef struct edited_model {
  const host *owner;
  char *path; // for the plugin
  int pose_count;
} edited_model;

typedef struct sidecar_file {
  const edited_model *model;
  char *path; // for the plugin
  bool adds;  // it is a MODEL.NAME.framegroups

  sidecar_text text;       // with the edits
  sidecar_reading reading; // of `text`
  sidecar_text base;       // without those that are unsaved
  bool is_stand_in;        // `base` is from `draft`, as there is no file
  sidecar_draft draft;

  input_file seen; // when it was last followed; it has no bytes if it was missing
  sidecar_place place;
  char *fault;         // why what was saved elsewhere could not be taken in, or NULL
  sidecar_text hidden; // what `base` was before a save created the file, if one did
} sidecar_file;

// It is empty until it is followed. The model must outlive it.
sidecar_file *sidecar_file_create(const edited_model *model, const char *path, bool adds);
void sidecar_file_free(sidecar_file *self);

bool sidecar_file_is_unsaved(const sidecar_file *self);

// Takes over a text and its reading.
void sidecar_file_set(sidecar_file *self, sidecar_text text, sidecar_reading reading);

// Takes in what has been saved elsewhere, or else sets `fault`. If a line was changed both here and
// there, returns a message for the caller to free; otherwise NULL.
char *sidecar_file_follow(sidecar_file *self);

// Replaces the file, unless it has changed since it was followed. A file that an earlier save
// created is removed once all its edits are undone. Returns why it could not, for the caller to
// free; or NULL.
char *sidecar_file_save(sidecar_file *self);

// Writes the text to a new file, NAME.unsaved, and reports where that is: beside the file that a
// save would write, or else in the current folder.
void sidecar_file_set_aside(sidecar_file *self);

#endif
