// The props in the viewport, kept in step with their files, and the player's shots at them.
#ifndef ENGINE_PROP_VIEW_H
#define ENGINE_PROP_VIEW_H

#include "movement/controller.h"
#include "session/live_session.h"

// The latest shot, in world space.
typedef struct shot_line {
  vec3s from, to;
  double time;
  bool hit;
} shot_line;

typedef struct prop_view {
  props props;
  const prop_setup *setups;
  int setup_count;
  char *fault; // why the last save was refused, or NULL
  shot_line latest_shot;
} prop_view;

// The setups must outlive it. Returns false after reporting an error. Close it either way.
bool prop_view_open(prop_view *self, const host *owner, const prop_setup *setups, int count);
void prop_view_close(prop_view *self);

// After an error the old props stay.
void prop_view_reload(prop_view *self, const host *owner);

// Call it after each tick. A cue called "shot" is fired along the player's view.
void prop_view_tick(prop_view *self, recorded_session *current, const controller *shooter);

#endif
