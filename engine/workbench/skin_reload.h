// Keeps the renderer's skins in step with their files, and frees what a reload leaves unused.
#ifndef ENGINE_SKIN_RELOAD_H
#define ENGINE_SKIN_RELOAD_H

#include "plugins/files/src/file_watch.h"
#include "render/renderer.h"

typedef struct skin_reload {
  renderer *renderer;
  watch files;
  name_set broken; // skins whose last save cannot be decoded, and which keep their old picture
  char *fault;     // the message about one of those; NULL if there are none
} skin_reload;

// The renderer must outlive it.
void skin_reload_init(skin_reload *self, renderer *target);
void skin_reload_free(skin_reload *self);

// Call it before a pose is drawn.
void skin_reload_watch(skin_reload *self, const md25_pose *pose);

// Drops the textures of skins that have been saved, so that they are decoded again when next drawn.
void skin_reload_refresh(skin_reload *self);

// Call it after a reload. It frees every mesh, and each skin that has not been drawn since the
// reload before.
void skin_reload_free_unused(skin_reload *self);

#endif
