// The workbench's window from start to end, and all that it is asked to open on the way.
#ifndef ENGINE_WINDOW_H
#define ENGINE_WINDOW_H

#include "commands/window/stage.h"
#include "workbench/scene_log.h"
#include "workbench/workbench.h"

// Zero all but the commands and `given`. It must stay where it was opened.
typedef struct window {
  const command *viewer, *init;
  options given; // the command line

  render_context graphics;
  stage *open;
  workbench *bench; // of `open`
  file_bar bar;
  scene_log log;
} window;

// Opens a window for any use of "md25 view". Close the render context either way.
bool window_open_graphics(render_context *graphics, const host *owner, const options *chosen);

// Returns false after reporting an error. Close it either way.
bool window_open(window *self, stage_choice first);
void window_close(window *self);

// Puts something else in the window. Returns false after reporting an error, with all as it was.
bool window_switch(window *self, stage_choice choice);

#endif
