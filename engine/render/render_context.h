// All that it takes to draw, set up and torn down in the right order.
#ifndef ENGINE_RENDER_CONTEXT_H
#define ENGINE_RENDER_CONTEXT_H

#include "play/plugin_host.h"
#include "render/display.h"
#include "render/overlay.h"
#include "render/renderer.h"

typedef struct render_context {
  display display;
  canvas canvas;
  renderer renderer;
  overlay overlay; // only if text was asked for
} render_context;

typedef struct render_context_setup {
  const char *title; // of the window; NULL to draw with no display
  int width, height;
  bool text;
  bool fast; // with no display, use a window's quality: no supersampling, and a smaller shadow map
} render_context_setup;

// The host must outlive it. Returns false after reporting an error; close it either
// way.
bool render_context_open(render_context *self, const host *owner,
                         const render_context_setup *setup);
void render_context_close(render_context *self);

#endif
