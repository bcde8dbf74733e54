#include "render/render_context.h"

bool render_context_open(render_context *self, const host *owner,
                         const render_context_setup *setup) {
  bool offline = !setup->title && !setup->fast; // a window trades some quality for speed
  *self = (render_context){.canvas = {.fine = offline}};
  bool opened = setup->title
                    ? display_open_window(&self->display, setup->title, setup->width, setup->height)
                    : display_open_hidden(&self->display);
  int shadow_side = offline ? 2048 : 1024;
  return opened && renderer_init(&self->renderer, owner->api, &owner->search, shadow_side) &&
         (setup->title || canvas_resize(&self->canvas, setup->width, setup->height)) &&
         (!setup->text || overlay_init(&self->overlay));
}

void render_context_close(render_context *self) {
  if (self->display.context) {
    overlay_free(&self->overlay);
    renderer_free(&self->renderer);
    canvas_free(&self->canvas);
  }
  display_close(&self->display);
}
