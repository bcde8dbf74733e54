// A scene as a sidecar has it, and the changes that can be made to one.
#ifndef ENGINE_SCENE_EDIT_H
#define ENGINE_SCENE_EDIT_H

#include <md25/md25.h>

typedef struct written_cue {
  int pose; // within its scene, from 0, in the order of play
  const char *name;
} written_cue;

typedef struct written_scene {
  md25_scene info;
  const written_cue *cues; // in the order in which they are written
  int cue_count;
} written_scene;

// Each uses `scene`, but for the first, and the fields that are named here.
typedef enum scene_edit_kind {
  EDIT_ADD,        // first, count, fps, loop, name. With no name it gets an unused one
  EDIT_RENAME,     // name
  EDIT_RATE,       // fps. Any @speed changes in proportion
  EDIT_LOOP,       // loop
  EDIT_RANGE,      // first, count. Cues stay on their poses, or else go to the nearer end
  EDIT_SPEED,      // speed, or 0 for none
  EDIT_VARIANT,    // adds a copy: of fire or fire_a as fire_b, and then fire_c
  EDIT_DELETE,     // nothing more
  EDIT_ADD_CUE,    // pose, name. It becomes the last cue
  EDIT_MOVE_CUE,   // cue, pose
  EDIT_RENAME_CUE, // cue, name
  EDIT_DELETE_CUE, // cue
  EDIT_SET_CUES    // name, poses, pose_count: these replace the cues of that name, as for footsteps
} scene_edit_kind;

typedef struct scene_edit {
  scene_edit_kind kind;
  int scene;
  const char *name;
  int first, count;
  float fps;
  bool loop;
  double speed;
  int cue;
  int pose; // as in written_cue, and so are `poses`
  const int *poses;
  int pose_count;
} scene_edit;

#endif
