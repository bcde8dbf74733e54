// Scenes, whichever file they come from.
#ifndef MD25_MODEL_SCENE_H
#define MD25_MODEL_SCENE_H

#include "base/loader.h"
#include "model/skeleton.h"

enum { MAX_SCENES = 65536, MAX_AIM_DEGREES = 80 };

typedef struct scene_cue {
  int pose; // within the scene, from 0
  const char *name;
} scene_cue;

typedef struct scene {
  md25_scene info;
  const char *alias;     // a second name, which gives way to any scene's own; or NULL
  span bone_names;       // what follows @bones; empty if it moves them all
  const bone_set *bones; // those, once the model is known; or NULL
  const scene_cue *cues;
  int cue_count;
  int offset_set; // which of offset.dat's sets its poses use, from 1; 0 if it does not say
} scene;

typedef struct scene_list {
  scene *items;
  int count;
  const char *sidecar; // NULL if the scenes come from the model
  bool fixed;          // animation.cfg says fixedlegs or fixedtorso
  bool for_bone_set;   // the part is a set of bones: its parent shows where a scene is masked
  int default_scene;   // the default scene: the first that is neither a lone pose nor whole-body
  int *by_name;        // a hash table of names and aliases
  uint32_t name_mask;
  int longest_search; // the most cells of by_name that finding a scene probes
  const struct scene_list *without_animinfo; // NULL unless an .animinfo has changed them
} scene_list;

static inline scene looping_scene(const char *name, int first, int count, float fps) {
  return (scene){
      .info = {.name = name, .first = first, .count = count, .fps = fps, .loop = true, .rows = 1}};
}

// Whether a scene was given no name, and so has DarkPlaces' "groupified_N_anim".
static inline bool is_unnamed(const md25_scene *s) {
  return mdi_starts_with(s->name, "groupified_");
}

// Copies scenes into kept memory, names those that have no name, and indexes them by name.
scene_list mdi_keep_scenes(loader *load, const scene *scenes, int count, const char *sidecar);

// Clamps a scene to a model's poses, with a warning if that changes it.
void mdi_clamp_scene(loader *load, place where, md25_scene *s, int pose_count, bool in_sidecar);

// The number of the first scene of that name, or else the last of that alias, in any letter case;
// or -1.
int mdi_find_scene(const scene_list *scenes, const char *name);

typedef struct cue_index {
  int scene, cue;
} cue_index;

// The cue whose name is at this very address; {0, 0} if there is none.
cue_index mdi_find_cue(const scene_list *scenes, const char *name);

// As in DarkPlaces, a number out of range means scene 0.
static inline const scene *scene_at(const scene_list *scenes, int number) {
  return &scenes->items[number >= 0 && number < scenes->count ? number : 0];
}

// The first pose of the aim row that looks furthest up, and the last of the one furthest down.
static inline int64_t lowest_pose(const md25_scene *s) {
  return s->first - (int64_t)(s->rows / 2) * s->count;
}

static inline int64_t highest_pose(const md25_scene *s) {
  return lowest_pose(s) + (int64_t)s->rows * s->count - 1;
}

#endif
