// The workbench's window from start to end, and all that it is asked to open on the way.
#ifndef ENGINE_WINDOW_H
#define ENGINE_WINDOW_H

#include "commands/window/stage.h"
#include "workbench/scene_log.h"
#include "workbench/workbench.h"

// Zero all but the commands, `given` and `from_desktop`. It must stay where it was opened.
typedef struct window {
  const command *viewer, *init;
  options given;     // the command line
  bool from_desktop; // as by a double click, so the working folder may be anywhere

  render_context graphics;
  stage *open;
  workbench *bench; // of `open`
  stage *broken;    // a mod that did not open, for as long as the note says why; or NULL
  file_bar bar;
  scene_log log;
} window;

// Opens a window for any use of "md25 view". Close the render context either way.
bool window_open_graphics(render_context *graphics, const host *owner, const options *chosen);

// Returns false after reporting an error. Close it either way.
bool window_open(window *self, stage_choice first);
void window_close(window *self);

// Puts something else in the window. Returns false after reporting an error, with all as it was
// but `broken`.
bool window_switch(window *self, stage_choice choice);

void window_forget_broken(window *self);

#endif
