// What the window shows of a session: its actors in one pane or, with a simulated link, the sender
// and the receiver in two, under the head-up display.
#ifndef ENGINE_STAGE_H
#define ENGINE_STAGE_H

#include "net/session.h"
#include "render/studio.h"
#include "workbench/hud.h"

typedef struct stage {
  studio *studio;
  session *run;
  controls *controls;
  hud hud;
  camera viewpoint;         // as it was asked for
  float size, floor_height; // as in a shot; a size of 0 until there is a pose to frame
  payload recent, counted;  // by a simulated link: in the second up to `counted_at`, and ever
  double counted_at;

  md25_pose *others; // the rest is for the frame that is being drawn
  hud_label labels[MOST_SEATS];
  int label_count;
} stage;

// The studio, the session and the controls must outlive it.
void stage_init(stage *self, studio *tools, session *run, controls *state, camera viewpoint);
void stage_free(stage *self);

// Draws and shows a frame. Returns false after reporting an error.
bool stage_draw(stage *self, double clock);

#endif
