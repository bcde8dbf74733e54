// What the workbench's window shows, and what the mouse points at: the toolbar, the viewport, the
// panels in their docks, and the banners along the bottom.
#ifndef ENGINE_SCREEN_H
#define ENGINE_SCREEN_H

#include "workbench/open/file_bar.h"
#include "workbench/panels/panel_table.h"
#include "workbench/skin_reload.h"
#include "workbench/viewport.h"

// It points to itself, so it must stay where it was opened.
typedef struct screen {
  render_context *graphics;
  live_session *live;
  prop_view *scenery;
  controls *controls;
  file_bar *files; // set by the window, which keeps it from one character to the next; or NULL

  ui ui;
  toolbar toolbar;
  viewport viewport;
  panel_table panels;
  skin_reload skin_reload;
  window_layout layout; // of the last frame, which is what the mouse is pointing at
  selection selected;
  bool show_docks;
  bool steady; // the switch; the workbench brings the session into line with it
  viewport_options show;

  pane_actors preview;             // what a panel shows in place of the session, if one does
  posed_actor shown[2], ghosts[2]; // for each pane, in the frame that is being drawn
} screen;

// All four must outlive it.
void screen_open(screen *self, render_context *graphics, live_session *live, prop_view *scenery,
                 controls *player, camera viewpoint);
void screen_close(screen *self);

// Returns whether a switch, a panel or a click on a part has used the event.
bool screen_handle(screen *self, const SDL_Event *event);

// Returns false after reporting an error.
bool screen_draw(screen *self);

#endif
