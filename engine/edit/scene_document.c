#include "edit/scene_document.h"

#include "base/memory.h"
#include "base/text.h"
#include "edit/edit_history.h"
#include "edit/edit_trial.h"
#include "play/scene_list.h"
#include "plugins/files/src/hash.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>

struct scene_document {
  sidecar_set set;
  edit_history history;
  bool in_step;
  char *message;
  int edited_scene, revision;
  uint64_t hash; // of the texts at this revision
  int home;      // the file for new scenes
};

// Takes over `message`, which may be NULL.
static void say(scene_document *self, char *message) {
  free(self->message);
  self->message = message;
  if (message) text_sanitize(message);
}

static bool refuse(scene_document *self, char *message) {
  say(self, message);
  return false;
}

static void note_change(scene_document *self) {
  sidecar_set_number(&self->set);
  uint64_t hash = EMPTY_HASH;
  for (int i = 0; i < self->set.count; i++)
    hash = hash_text(hash, self->set.files[i]->text.decoded);
  self->revision += hash != self->hash;
  self->hash = hash;
  if (self->edited_scene >= self->set.scenes.count) self->edited_scene = -1;
}

// ---- Opening -----------------------------------------------------------------------------------

// A skeletal part may have more poses than its model, from the files that lend it scenes.
static bool borrows_scenes(const scene_document *self, const md25_mesh *mesh) {
  if (mesh->bone_count == 0) return false;
  const md25_api *api = self->set.model.owner->api;
  md25_character_options options = {.size = sizeof options, .no_skins = true};
  md25_character *alone = sidecar_set_load(&self->set, &options);
  bool borrows = alone && api->character_part(alone, 0)->mesh->pose_count < mesh->pose_count;
  api->character_free(alone);
  return borrows;
}

static const char *first_fault(const sidecar_set *set) {
  for (int i = 0; i < set->count; i++) {
    if (set->files[i]->fault) return set->files[i]->fault;
  }
  return NULL;
}

scene_document *scene_document_open(const host *owner, const md25_character *character, int part,
                                    char **why_not) {
  int leader = part_leader(owner->api, character, part);
  const md25_mesh *mesh = owner->api->character_part(character, leader)->mesh;
  *why_not = mesh ? NULL : text_copy("this part has no model");
  if (!mesh) return NULL;
  scene_document *self = allocate(1, sizeof *self);
  self->edited_scene = -1;
  sidecar_set_open(&self->set, owner, mesh->path);
  if (borrows_scenes(self, mesh)) {
    *why_not = text_copy("this part borrows scenes from other models; to edit those of any one, or "
                         "its own, open that model by itself");
  } else {
    scene_document_follow(self, mesh);
    if (first_fault(&self->set)) *why_not = text_copy(first_fault(&self->set));
  }
  if (!*why_not) return self;
  scene_document_close(self);
  return NULL;
}

void scene_document_close(scene_document *self) {
  if (!self) return;
  edit_history_free(&self->history);
  sidecar_set_close(&self->set);
  free(self->message);
  free(self);
}

const written_scene *scene_document_scene(const scene_document *self, int number) {
  const scene_order *scenes = &self->set.scenes;
  return number >= 0 && number < scenes->count ? &scenes->items[number].values.scene : NULL;
}

scene_document_status scene_document_describe(const scene_document *self) {
  const sidecar_place *home = &self->set.files[self->home]->place;
  scene_document_status status = {.model = self->set.model.path,
                                  .obstacle =
                                      home->obstacle ? home->obstacle : first_fault(&self->set),
                                  .message = self->message,
                                  .scene_count = self->set.scenes.count,
                                  .edited_scene = self->edited_scene,
                                  .revision = self->revision,
                                  .can_undo = self->history.done.count > 0,
                                  .can_redo = self->history.undone.count > 0};
  if (!status.obstacle) status.file = path_for_display(home->file);
  for (int i = 0; i < self->set.count; i++)
    status.unsaved |= sidecar_file_is_unsaved(self->set.files[i]);
  return status;
}

// ---- Editing -----------------------------------------------------------------------------------

char *scene_document_warning(const scene_document *self, const scene_edit *edit) {
  edit_trial trial = edit_trial_run(&self->set, edit);
  char *warning = trial.warning && !trial.refusal ? text_copy(trial.warning) : NULL;
  edit_trial_free(&trial);
  return warning;
}

bool scene_document_apply(scene_document *self, const scene_edit *edit) {
  edit_trial trial = edit_trial_run(&self->set, edit);
  bool made = !trial.refusal;
  say(self, made ? NULL : text_copy(trial.refusal));
  if (made) {
    sidecar_file *file = self->set.files[trial.file];
    edit_history_note(&self->history, file, &trial.text, trial.scene);
    if (!self->in_step) edit_history_close(&self->history);
    sidecar_file_set(file, trial.text, trial.reading);
    trial.text = (sidecar_text){0};
    trial.reading = (sidecar_reading){0};
    self->edited_scene = trial.scene;
    note_change(self);
  }
  edit_trial_free(&trial);
  return made;
}

static bool finish_going_back(scene_document *self, bool done) {
  note_change(self);
  say(self, done ? NULL
                 : text_copy("another editor has since changed a line of that step, so it is left "
                             "as it is"));
  return done;
}

bool scene_document_undo(scene_document *self) {
  scene_document_end_step(self);
  if (self->history.done.count == 0) return refuse(self, text_copy("there is nothing to undo"));
  return finish_going_back(self, edit_history_undo(&self->history, &self->edited_scene));
}

bool scene_document_redo(scene_document *self) {
  scene_document_end_step(self);
  if (self->history.undone.count == 0) return refuse(self, text_copy("there is nothing to redo"));
  return finish_going_back(self, edit_history_redo(&self->history, &self->edited_scene));
}

void scene_document_begin_step(scene_document *self) {
  edit_history_close(&self->history);
  self->in_step = true;
}

void scene_document_rewind_step(scene_document *self) {
  finish_going_back(self, edit_history_rewind(&self->history));
}

void scene_document_end_step(scene_document *self) {
  edit_history_close(&self->history);
  self->in_step = false;
}

// ---- Files -------------------------------------------------------------------------------------

// Returns a message for the caller to free, or NULL.
static char *follow(scene_document *self, const md25_mesh *mesh) {
  char *conflict = sidecar_set_follow(&self->set, mesh);
  self->home = sidecar_set_home(&self->set);
  note_change(self);
  return conflict;
}

bool scene_document_follow(scene_document *self, const md25_mesh *mesh) {
  char *conflict = follow(self, mesh);
  if (!conflict) return true;
  return refuse(self, conflict);
}

bool scene_document_save(scene_document *self) {
  char *conflict = follow(self, NULL), *problem = NULL;
  const char *saved = NULL;
  for (int i = 0; !problem && i < self->set.count; i++) {
    sidecar_file *file = self->set.files[i];
    if (!sidecar_file_is_unsaved(file)) continue;
    problem = sidecar_file_save(file);
    saved = file->place.file;
  }
  char *outcome = problem ? text_format("not saved: %s", problem)
                  : saved ? text_format("saved %s", path_for_display(saved))
                          : text_copy("there is nothing to save");
  say(self, conflict ? text_format("%s; but %s", outcome, conflict) : text_copy(outcome));
  bool done = !problem;
  free(outcome);
  free(problem);
  free(conflict);
  if (done) scene_document_follow(self, NULL); // a file that was removed has uncovered another
  return done;
}

void scene_document_set_aside(scene_document *self) {
  for (int i = 0; i < self->set.count; i++) {
    if (sidecar_file_is_unsaved(self->set.files[i])) sidecar_file_set_aside(self->set.files[i]);
  }
}

md25_character *scene_document_load(const scene_document *self,
                                    const md25_character_options *options) {
  return sidecar_set_load(&self->set, options);
}
