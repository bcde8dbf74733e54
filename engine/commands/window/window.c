#include "commands/window/window.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

// The caller frees it.
static char *title_of(const char *character) {
  char *title = text_format("md25: %s", character ? character : "demo");
  text_sanitize(title);
  return title;
}

bool window_open_graphics(render_context *graphics, const host *owner, const options *chosen) {
  char *title = title_of(chosen->mod ? chosen->mod->root : chosen->simulation.character);
  int usual_width = chosen->net.simulated ? 1440 : 1280;
  render_context_setup setup = {.title = title,
                                .width = chosen->width ? chosen->width : usual_width,
                                .height = chosen->height ? chosen->height : 820,
                                .text = true};
  system_catch_stop_requests(); // before SDL does, which would pass one off as a closed window
  bool opened = render_context_open(graphics, owner, &setup);
  if (opened && !chosen->width) display_suit_screen(&graphics->display);
  free(title);
  return opened;
}

static void open_bench(window *self) {
  const options *given = &self->given;
  camera viewpoint = given->camera;
  if (given->net.remote && !given->given[OPTION_CAMERA]) {
    viewpoint.pitch = 28; // over the others' heads
  }
  if (self->from_desktop) stage_record_in_own_folder(self->open);
  self->bench = allocate(1, sizeof *self->bench);
  workbench_open(self->bench, &self->graphics, &self->open->live, &self->open->scenery, viewpoint);
  if (!given->net.remote) self->bench->screen.files = &self->bar;
  self->log = (scene_log){0};
}

static void close_bench(window *self) {
  if (self->bench) workbench_close(self->bench);
  free(self->bench);
}

bool window_open(window *self, stage_choice first) {
  self->open = stage_open(self->viewer, &self->given, first);
  if (!self->open->is_ready ||
      !window_open_graphics(&self->graphics, &self->open->files.host, &self->open->chosen))
    return false;
  open_bench(self);
  return true;
}

void window_close(window *self) {
  close_bench(self);
  file_bar_free(&self->bar);
  render_context_close(&self->graphics);
  stage_close(self->broken);
  stage_close(self->open);
}

void window_forget_broken(window *self) {
  stage_close(self->broken);
  self->broken = NULL;
  live_session_listen(&self->open->live);
}

bool window_switch(window *self, stage_choice choice) {
  options given = self->given;
  given.simulation.scenario = given.simulation.skin = NULL;
  stage *next = stage_open(self->viewer, &given, choice);
  bool switches = next->is_ready;
  window_forget_broken(self); // only now, as the choice may be its own
  if (switches) {
    panel_slot *unsaved = panel_table_unsaved(&self->bench->screen.panels);
    if (unsaved && self->bar.discards_edits) unsaved->type->discard(&unsaved->panel);
    ui_mouse pointer = {.at = self->bench->screen.ui.mouse.at};
    close_bench(self);
    renderer_set_search_path(&self->graphics.renderer, &next->files.host.search);
    stage_close(self->open);
    self->open = next;
    open_bench(self);
    self->bench->screen.ui.mouse = pointer;
    char *title = title_of(next->choice.character);
    SDL_SetWindowTitle(self->graphics.display.window, title);
    free(title);
  } else if (stage_can_be_mended(next)) {
    self->broken = next;
  } else {
    stage_close(next);
  }
  live_session_listen(&self->open->live);
  return switches;
}
