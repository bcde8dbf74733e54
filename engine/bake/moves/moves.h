// A player's scenes, as poses of its skeleton, before there is any mesh.
#ifndef ENGINE_MOVES_H
#define ENGINE_MOVES_H

#include "bake/rig/rig.h"

enum { MOVE_MOST_CUES = 8, MOVE_NAME_SIZE = 64 };
enum { MOVE_LEAST_FPS = 1 }; // a sidecar's reader raises a lower rate, with a warning

// Which sidecar lists a scene. Both list a whole one.
typedef enum move_half { MOVE_LEGS, MOVE_TORSO, MOVE_WHOLE } move_half;

typedef struct move_cue {
  int pose;
  const char *name; // a literal
} move_cue;

typedef struct move {
  char name[MOVE_NAME_SIZE];
  move_half half;
  float fps;
  bool loops;
  bool has_variants; // it is listed twice over the same poses, as NAME_a and NAME_b
  int count;         // poses in a row
  int rows;          // 1, or an odd number of rows of aim, from 80 degrees up to 80 down
  gltf_pose *poses;  // by row, then by time; each poses the whole skeleton
  float speed;       // for @speed, or 0
  move_cue cues[MOVE_MOST_CUES];
  int cue_count;
} move;

void move_free(move *self);

// A zeroed one is empty.
typedef struct move_list {
  move *moves;
  int count;
} move_list;

// Takes over the poses.
void move_list_add(move_list *self, move added);
void move_list_free(move_list *self);

#endif
