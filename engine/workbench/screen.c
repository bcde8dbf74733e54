#include "workbench/screen.h"

#include <stdlib.h>

void screen_open(screen *self, render_context *graphics, live_session *live, prop_view *scenery,
                 controls *player, camera viewpoint) {
  const session *run = &live->current->session;
  *self = (screen){.graphics = graphics,
                   .live = live,
                   .scenery = scenery,
                   .controls = player,
                   .ui = {.text = &graphics->overlay, .mouse = {.at = {-1, -1}}},
                   .show_docks = true,
                   .steady = live->files.setup.steady,
                   .show = {.skins = true, .first_person = run->view == MD25_FIRST_PERSON}};
  toolbar_add(&self->toolbar, SDL_SCANCODE_F1, "Panels", &self->show_docks);
  toolbar_add(&self->toolbar, SDL_SCANCODE_F3, "Wireframe", &self->show.wireframe);
  toolbar_add(&self->toolbar, SDL_SCANCODE_F4, "Axes", &self->show.axes);
  toolbar_add(&self->toolbar, SDL_SCANCODE_F5, "Skins", &self->show.skins);
  toolbar_add(&self->toolbar, SDL_SCANCODE_F8, "First person", &self->show.first_person);
  toolbar_add(&self->toolbar, SDL_SCANCODE_F9, "Clip shapes", &self->show.shapes);
  if (run->local) toolbar_add(&self->toolbar, SDL_SCANCODE_F11, "Steady", &self->steady);
  panel_table_init(&self->panels,
                   (panel){NULL, &self->ui, live, player, &self->selected, &self->viewport},
                   &self->toolbar);
  skin_reload_init(&self->skin_reload, &graphics->renderer);
  viewport_init(&self->viewport, graphics, player, viewpoint);
  viewport_set_session(&self->viewport, run);
}

void screen_close(screen *self) {
  viewport_free(&self->viewport);
  skin_reload_free(&self->skin_reload);
  panel_table_free(&self->panels);
  free(self->toolbar.switches);
}

// ---- The viewport ------------------------------------------------------------------------------

// The present is posed between ticks, so that it is smooth at any speed. Receivers keep their own
// distance behind the clock.
static void pose_present(screen *self, viewport_frame *frame) {
  session *run = &self->live->current->session;
  double drawn = session_drawn_time(run, frame->clock);
  int count = session_pose_actors(run, run->client || run->simulated_link ? frame->clock : drawn);
  frame->contents[frame->pane_count - 1] = (pane_actors){run->actors, count, NULL};
  if (!run->simulated_link) return;
  session_pose_sender(run, drawn, self->shown);
  frame->contents[0] = (pane_actors){self->shown, 1, NULL};
}

static bool restore(const history *past, double time, bool received, posed_actor *restored) {
  const history_tick *tick = history_at(past, time);
  return tick && stored_actor_restore(received ? &tick->received : &tick->own, restored);
}

static void pose_past(screen *self, viewport_frame *frame) {
  const live_session *live = self->live;
  for (int i = 0; i < frame->pane_count; i++) {
    bool has_actor = restore(&live->current->history, live->clock, i == 1, &self->shown[i]);
    bool has_ghost = restore(&live->ghost, live->clock, i == 1, &self->ghosts[i]);
    frame->contents[i] =
        (pane_actors){&self->shown[i], has_actor, has_ghost ? &self->ghosts[i].pose : NULL};
  }
}

static void watch_skins(screen *self, const viewport_frame *frame) {
  for (int i = 0; frame->prop_view && i < frame->prop_view->props.count; i++)
    skin_reload_watch(&self->skin_reload, &frame->prop_view->props.items[i].pose);
  for (const pane_actors *in = frame->contents; in < frame->contents + frame->pane_count; in++) {
    for (int i = 0; i < in->count; i++) skin_reload_watch(&self->skin_reload, &in->actors[i].pose);
    if (in->ghost) skin_reload_watch(&self->skin_reload, in->ghost);
  }
}

static viewport_frame compose(screen *self, SDL_Point window) {
  viewport_frame frame = {.run = &self->live->current->session,
                          .pane_count = 1,
                          .area = self->layout.viewport,
                          .window = window,
                          .show = self->show,
                          .selected = self->selected.part,
                          .clock = self->live->clock};
  if (panel_table_previewer(&self->panels)) {
    frame.contents[0] = self->preview;
    frame.show.first_person = false;
    return frame;
  }
  if (frame.run->simulated_link) frame.pane_count = 2;
  (live_session_is_live(self->live) ? pose_present : pose_past)(self, &frame);
  frame.prop_view = self->scenery;
  props_pose(&self->scenery->props, frame.clock);
  return frame;
}

// ---- Events ------------------------------------------------------------------------------------

// Selects the part that is drawn at a pixel, or deselects it if it is selected already. Returns
// false if there is none, or no inspector to show it.
static bool select_part(screen *self, SDL_Point at) {
  bool inspecting = self->layout.docks[DOCK_RIGHT].w > 0 && !panel_table_previewer(&self->panels);
  if (!inspecting || self->show.first_person) return false;
  viewport_frame frame = compose(self, (SDL_Point){0});
  const history_tick *shown = live_session_shown_tick(self->live);
  md25_hit hit;
  if (!shown || !viewport_pick(&self->viewport, &frame, at, &hit)) return false;
  const md25_part_info *part = frame.run->api->character_part(shown->character, hit.part);
  if (!part) return false;
  bool again = SDL_strcmp(self->selected.part, part->name) == 0;
  SDL_strlcpy(self->selected.part, again ? "" : part->name, sizeof self->selected.part);
  self->selected.triangle = hit.triangle;
  self->panels.scroll[DOCK_RIGHT] = 0;
  return true;
}

static void move_pointer(screen *self, int x, int y) {
  float scale = display_pixels_per_unit(&self->graphics->display);
  ui_mouse *mouse = &self->ui.mouse;
  SDL_Point at = {(int)((float)x * scale), (int)((float)y * scale)};
  if (mouse->down && abs(at.x - mouse->pressed_at.x) > self->ui.em / 4) mouse->dragged = true;
  if (mouse->down && mouse->dragged) mouse->moved += at.x - mouse->at.x;
  mouse->at = at;
}

static bool points_at_viewport(const screen *self) {
  return SDL_PointInRect(&self->ui.mouse.at, &self->layout.viewport);
}

static bool panel_takes_clicks(const screen *self) {
  const panel_slot *previewer = panel_table_previewer(&self->panels);
  return previewer && previewer->type->takes_clicks &&
         previewer->type->takes_clicks(&previewer->panel);
}

static bool handle_button(screen *self, const SDL_MouseButtonEvent *button) {
  ui_mouse *mouse = &self->ui.mouse;
  move_pointer(self, button->x, button->y);
  if (button->button != SDL_BUTTON_LEFT) return false;
  if (button->state == SDL_RELEASED) {
    mouse->released = mouse->down;
    mouse->down = false;
    return mouse->released;
  }
  if (points_at_viewport(self) && !panel_takes_clicks(self)) return select_part(self, mouse->at);
  mouse->pressed_at = mouse->at;
  mouse->down = mouse->pressed = true;
  mouse->dragged = false;
  return true;
}

bool screen_handle(screen *self, const SDL_Event *event) {
  if (self->files && file_bar_handle(self->files, event)) return true;
  bool typing = self->controls->prompt.open;
  if (!typing &&
      (toolbar_handle(&self->toolbar, event) || panel_table_handle(&self->panels, event)))
    return true;
  if (self->controls->aiming) return false;
  switch (event->type) {
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    return handle_button(self, &event->button);
  case SDL_MOUSEMOTION:
    move_pointer(self, event->motion.x, event->motion.y);
    return self->ui.mouse.down;
  case SDL_MOUSEWHEEL:
    if (self->ui.mouse.at.x < 0 || points_at_viewport(self)) return false;
    self->ui.mouse.wheel += event->wheel.y;
    return true;
  default:
    return false;
  }
}

// ---- Drawing -----------------------------------------------------------------------------------

// Takes a strip off the bottom of the area, leaving at least half. NULL draws nothing.
static void draw_banner(ui *gui, SDL_Rect *area, const char *message, SDL_Color background) {
  if (!message) return;
  int padding = gui->em * 3 / 4, wrap = SDL_max(area->w - 2 * padding, gui->em);
  int height = overlay_measure(gui->text, message, wrap).y + 2 * padding;
  SDL_Rect strip = cut_bottom(area, SDL_min(height, area->h / 2));
  ui_fill(gui, strip, background);
  overlay_text(gui->text, (SDL_Point){strip.x + padding, strip.y + padding},
               (SDL_Color){255, 255, 255, 255}, message, wrap);
}

// An error in the files stays until it is mended. Any other, such as in the prompt, goes after a
// few seconds.
static void draw_banners(screen *self, SDL_Rect *area) {
  static const SDL_Color blue = {30, 70, 130, 255}, red = {150, 28, 28, 255};
  const prompt *line = &self->controls->prompt;
  if (line->open) {
    char shown[sizeof line->text + 8];
    snprintf(shown, sizeof shown, "> %s_", line->text);
    draw_banner(&self->ui, area, shown, blue);
  }
  draw_banner(&self->ui, area, live_session_fault(self->live), red);
  draw_banner(&self->ui, area, self->scenery->fault, red);
  draw_banner(&self->ui, area, self->skin_reload.fault, red);
  const panel_slot *unsaved = panel_table_unsaved(&self->panels);
  if (unsaved && !unsaved->on) {
    draw_banner(
        &self->ui, area,
        "The scene editor has unsaved edits, which do not show here. F2, then Ctrl+S, saves them.",
        blue);
  }
  const notice *fresh = live_session_fresh_notice(self->live);
  if (fresh && fresh->kind == MARK_ERROR) draw_banner(&self->ui, area, fresh->text, red);
}

static void draw_toolbar(screen *self) {
  SDL_Rect spare = toolbar_draw(&self->toolbar, &self->ui, self->layout.toolbar);
  const notice *fresh = live_session_fresh_notice(self->live);
  if (fresh && fresh->kind != MARK_ERROR)
    ui_text(&self->ui, spare, UI_RIGHT, mark_colour(fresh->kind), "%s", fresh->text);
}

// The banners go first, since what they leave of the window decides where the rest goes.
bool screen_draw(screen *self) {
  const display *output = &self->graphics->display;
  SDL_Point window = {0};
  SDL_GL_GetDrawableSize(output->window, &window.x, &window.y);
  window = (SDL_Point){SDL_max(window.x, 1), SDL_max(window.y, 1)};
  int em = window_font_size(window, display_density(output));
  display_bind(window.x, window.y);
  glClearColor((float)ui_backdrop.r / 255, (float)ui_backdrop.g / 255, (float)ui_backdrop.b / 255,
               1);
  glClear(GL_COLOR_BUFFER_BIT);

  ui_begin(&self->ui, window, em);
  SDL_Rect area = {0, 0, window.x, window.y};
  draw_banners(self, &area);
  int bottom = panel_table_bottom_height(&self->panels, area.h);
  self->layout = window_layout_divide(&self->ui, area, self->show_docks, bottom);
  if (self->files) file_bar_fit(self->files, &self->ui, &self->layout);
  panel_table_fit_centre(&self->panels, &self->layout);
  overlay_pause();

  viewport_frame frame = compose(self, window);
  watch_skins(self, &frame);
  if (!viewport_draw(&self->viewport, &frame)) return false;

  display_bind(window.x, window.y);
  ui_begin(&self->ui, window, em);
  viewport_annotate(&self->viewport, &frame, &self->ui);
  const panel_slot *previewer = panel_table_previewer(&self->panels);
  if (previewer && previewer->type->annotate)
    previewer->type->annotate(&previewer->panel, self->layout.viewport);
  panel_table_draw(&self->panels, &self->layout);
  if (self->files) file_bar_draw(self->files, &self->ui);
  draw_toolbar(self);
  ui_end(&self->ui);
  SDL_GL_SwapWindow(output->window);
  return true;
}
