// All that it takes to draw, set up and torn down in the right order.
#ifndef ENGINE_STUDIO_H
#define ENGINE_STUDIO_H

#include "play/host.h"
#include "render/display.h"
#include "render/overlay.h"
#include "render/renderer.h"

typedef struct studio {
  display display;
  canvas canvas;
  renderer renderer;
  overlay overlay; // only if text was asked for
} studio;

typedef struct studio_setup {
  const char *title; // of the window; NULL to draw with no display
  int width, height;
  bool text;
  bool brisk; // with no display, draw as a window does
} studio_setup;

// The host must outlive the studio. Returns false after reporting an error; close it either
// way.
bool studio_open(studio *self, const host *owner, const studio_setup *setup);
void studio_close(studio *self);

#endif
