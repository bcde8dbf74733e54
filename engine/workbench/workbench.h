// The window of "md25 view": a rehearsal on a stage, with the panels and keys that work it.
#ifndef ENGINE_WORKBENCH_H
#define ENGINE_WORKBENCH_H

#include "workbench/panels/browser_panel.h"
#include "workbench/panels/inspector.h"
#include "workbench/panels/timeline.h"
#include "workbench/panels/toolbar.h"
#include "workbench/prop_view.h"
#include "workbench/skin_reload.h"
#include "workbench/sounds.h"
#include "workbench/ui/window_layout.h"
#include "workbench/viewport.h"

// It points to itself, so it must stay where it was opened.
typedef struct workbench {
  render_context *render_context;
  live_session *live;
  prop_view *prop_view;
  controls controls;
  browser browser; // loaded only while it is on show
  viewport viewport;
  skin_reload skin_reload;
  sounds sounds;
  double heard; // the clock when cues were last played

  ui ui;
  window_layout layout; // of the last frame, which is what the mouse is pointing at
  bool switches[SWITCH_COUNT];
  timeline timeline;
  browser_panel scene_list;
  selection selected;
  int left_scroll, right_scroll;
  posed_actor shown[2], ghosts[2]; // for each pane, in the frame that is being drawn
} workbench;

// The studio, which needs text, the rehearsal and the yard must outlive it.
void workbench_open(workbench *self, render_context *graphics, live_session *live,
                    prop_view *scenery, camera viewpoint);
void workbench_close(workbench *self);

// Takes up saved files and waiting events, and lets some real seconds pass. Then run the ticks
// that are due, and draw. These last two return false after reporting an error.
void workbench_update(workbench *self, double seconds);
bool workbench_tick(workbench *self);
bool workbench_draw(workbench *self);

// Selects the part that is drawn at a pixel, or lets go of it if it is selected already. Returns
// false if there is none, or no inspector to show it.
bool workbench_select(workbench *self, SDL_Point at);

#endif
