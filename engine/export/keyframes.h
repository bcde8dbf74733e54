// The poses that an export is made from: a character's scenes, or a scenario as it plays.
#ifndef ENGINE_EXPORT_KEYFRAMES_H
#define ENGINE_EXPORT_KEYFRAMES_H

#include "play/simulation.h"

typedef struct keyframe {
  float time; // seconds from its animation's start
  md25_part *parts;
  int part_count;
} keyframe;

typedef struct animation {
  char *name;              // no two are alike in any letter case
  const md25_scene *scene; // NULL for a scenario
  int first, count;        // its keys
} animation;

// A zeroed one is empty. It points into the character, which must outlast it.
typedef struct keyframes {
  keyframe *keys; // the first is the rest pose, and is in no animation
  animation *animations;
  int key_count, animation_count;
  bool has_every_scene;
  name_set names; // the animations', in lower case
} keyframes;

// The rules that keyframes_of_scenes needs the simulation to run.
#define KEYFRAMES_SCENE_RULES "browse"

// These take a simulation that has not run yet, and return false after reporting an error.

// An animation for each scene with one of these names, or for every scene if there are none. It has
// a key for each pose of the level aim row, and one more to close a loop.
bool keyframes_of_scenes(keyframes *self, simulation *run, const char *const *wanted, int count);

// One animation, with a key for each tick.
bool keyframes_of_scenario(keyframes *self, simulation *run, double seconds);

void keyframes_free(keyframes *self);

#endif
