// Keeps the renderer's skins in step with their files, and lets go of what a reload leaves unused.
#ifndef ENGINE_WARDROBE_H
#define ENGINE_WARDROBE_H

#include "play/watch.h"
#include "render/renderer.h"

typedef struct wardrobe {
  renderer *renderer;
  watch files;
  name_set broken; // skins whose last save cannot be decoded, and which keep their old picture
  char *fault;     // the message about one of those; NULL if there are none
} wardrobe;

// The renderer must outlive it.
void wardrobe_init(wardrobe *self, renderer *drawer);
void wardrobe_free(wardrobe *self);

// Call it before a pose is drawn.
void wardrobe_watch(wardrobe *self, const md25_pose *pose);

// Has the skins that have been saved decoded again when they are next drawn.
void wardrobe_refresh(wardrobe *self);

// Call it after a reload. It frees every mesh, and each skin that has not been drawn since the
// reload before.
void wardrobe_tidy(wardrobe *self);

#endif
