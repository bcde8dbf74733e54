// The props on the stage, kept in step with their files, and the player's shots at them.
#ifndef ENGINE_YARD_H
#define ENGINE_YARD_H

#include "play/player.h"
#include "workbench/rehearsal.h"

// The latest shot, in the props' space.
typedef struct shot_line {
  vec3s from, to;
  double time;
  bool hit;
} shot_line;

typedef struct yard {
  props props;
  const prop_setup *setups;
  int setup_count;
  char *fault; // why the last save was refused, or NULL
  shot_line shot;
} yard;

// The setups must outlive it. Returns false after reporting an error. Close it either way.
bool yard_open(yard *self, const host *owner, const prop_setup *setups, int count);
void yard_close(yard *self);

// After an error the old props stay.
void yard_reload(yard *self, const host *owner);

// Call it after each tick. A cue called "shot" is fired along the player's view.
void yard_tick(yard *self, take *played, const player *shooter);

#endif
