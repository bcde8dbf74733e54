// The window of "md25 view": it passes saved files, events and time to a live session and a screen.
#ifndef ENGINE_WORKBENCH_H
#define ENGINE_WORKBENCH_H

#include "workbench/screen.h"
#include "workbench/sounds.h"

// It points to itself, so it must stay where it was opened.
typedef struct workbench {
  live_session *live;
  prop_view *scenery;
  controls controls;
  screen screen;
  sounds sounds;
  double cues_played_to; // the session's clock on the last frame
} workbench;

// The render context, which needs text, the session and the props must outlive it.
void workbench_open(workbench *self, render_context *graphics, live_session *live,
                    prop_view *scenery, camera viewpoint);
void workbench_close(workbench *self);

// Reloads saved files, handles waiting events, and moves the clock on by some real seconds. Then
// run the ticks that are due, and draw the screen.
void workbench_update(workbench *self, double seconds);

// Returns false after reporting that the server is lost.
bool workbench_tick(workbench *self);

#endif
