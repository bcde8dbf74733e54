// All the files that give a model its scenes: its sidecar, and those that add to it.
#ifndef ENGINE_SIDECAR_SET_H
#define ENGINE_SIDECAR_SET_H

#include "edit/scene_order.h"
#include "edit/sidecar_file.h"

// Its files point to it, so it must stay where it was opened.
typedef struct sidecar_set {
  edited_model model;
  sidecar_file **files; // in the order of reading. One that is removed stays, and is empty
  int count;
  sidecar_reading stock; // whose annotations the sidecar may borrow; usually empty
  scene_order scenes;
} sidecar_set;

// It is empty until it is followed.
void sidecar_set_open(sidecar_set *self, const host *owner, const char *model);
void sidecar_set_close(sidecar_set *self);

// Follows each file, and finds new ones. `mesh` is NULL if it has not changed. Returns a message
// for the caller to free, or NULL.
char *sidecar_set_follow(sidecar_set *self, const md25_mesh *mesh);

// Call it after a file's text has changed.
void sidecar_set_number(sidecar_set *self);

// The scenes as they would be if one file had another reading. The caller frees the items.
scene_order sidecar_set_try(const sidecar_set *self, int file, const sidecar_reading *reading);

// The file for new scenes: the last that adds and is the user's own, or else the sidecar.
int sidecar_set_home(const sidecar_set *self);

// Loads the model with these texts in place of the files'. Returns NULL after reporting an error.
md25_character *sidecar_set_load(const sidecar_set *self, const md25_character_options *options);

#endif
