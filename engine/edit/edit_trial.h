// An edit, made to a copy of its file and read back. It is refused unless its scene then says just
// what was wanted, and every other scene what it said before.
#ifndef ENGINE_EDIT_TRIAL_H
#define ENGINE_EDIT_TRIAL_H

#include "edit/sidecar_set.h"

typedef struct edit_trial {
  char *refusal; // NULL if it can be made; only then does the rest hold
  int file;
  sidecar_text text;
  sidecar_reading reading;
  scene_order scenes;
  int scene;     // the number of the one that it made or changed, or -1
  char *warning; // of what else it changes, or NULL
} edit_trial;

edit_trial edit_trial_run(const sidecar_set *set, const scene_edit *edit);
void edit_trial_free(edit_trial *self);

#endif
