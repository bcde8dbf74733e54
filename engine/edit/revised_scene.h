// What a scene should say after an edit.
#ifndef ENGINE_REVISED_SCENE_H
#define ENGINE_REVISED_SCENE_H

#include "edit/scene_order.h"

typedef struct revised_scene {
  scene_values values; // its strings are the edit's and the old scene's, or else these:
  char *name;
  written_cue *cues;
  int *old_cues; // for each cue, its number in the old scene, or -1
} revised_scene;

// For any edit but a deletion, of a scene that exists. Returns why it cannot be made, for the
// caller to free, or else NULL. Free `self` either way.
char *revised_scene_create(revised_scene *self, const scene_order *scenes, const scene_edit *edit,
                           int pose_count);
void revised_scene_free(revised_scene *self);

#endif
