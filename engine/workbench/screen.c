// One frame of the workbench: what goes on the stage, and which panel goes where.
#include "workbench/workbench.h"

#include "workbench/panels/input_panel.h"
#include "workbench/panels/inspector.h"
#include "workbench/panels/link_panel.h"

// ---- The stage ---------------------------------------------------------------------------------

// The present is posed between ticks, so that it is smooth at any speed.
static void pose_present(workbench *self, viewport_frame *frame) {
  session *run = &self->live->current->session;
  double clock = self->live->clock;
  frame->contents[frame->pane_count - 1] =
      (pane_actors){run->actors, session_look(run, clock), NULL};
  if (!run->relay) return;
  session_look_at_sender(run, clock, self->shown);
  frame->contents[0] = (pane_actors){self->shown, 1, NULL};
}

static bool restore(const history *past, double time, int end, posed_actor *restored) {
  const history_tick *when = history_at(past, time);
  return when && stored_actor_restore(end == 0 ? &when->own : &when->received, restored);
}

static void pose_past(workbench *self, viewport_frame *frame) {
  const live_session *live = self->live;
  for (int i = 0; i < frame->pane_count; i++) {
    bool present = restore(&live->current->history, live->clock, i, &self->shown[i]);
    bool has_ghost = restore(&live->ghost, live->clock, i, &self->ghosts[i]);
    frame->contents[i] =
        (pane_actors){&self->shown[i], present, has_ghost ? &self->ghosts[i].pose : NULL};
  }
}

static viewport_frame compose(workbench *self, SDL_Point window) {
  const session *run = &self->live->current->session;
  viewport_frame frame = {.run = run,
                          .contents = {{self->shown, 1, NULL}}, // the browser's pose
                          .pane_count = run->relay && !self->browser.character ? 2 : 1,
                          .area = self->layout.viewport,
                          .window = window,
                          .wireframe = self->switches[SHOW_WIREFRAME],
                          .axes = self->switches[SHOW_AXES],
                          .skins = self->switches[SHOW_SKINS],
                          .shapes = self->switches[SHOW_SHAPES],
                          .selected = self->selected.part,
                          .clock = self->live->clock,
                          .first_person =
                              self->switches[SHOW_FIRST_PERSON] && !self->browser.character};
  if (!self->browser.character) {
    (live_session_is_live(self->live) ? pose_present : pose_past)(self, &frame);
    frame.prop_view = self->prop_view;
    props_pose(&self->prop_view->props, self->live->clock);
    for (int i = 0; i < self->prop_view->props.count; i++)
      skin_reload_watch(&self->skin_reload, &self->prop_view->props.items[i].pose);
  }
  for (const pane_actors *actors = frame.contents; actors < frame.contents + frame.pane_count;
       actors++) {
    for (int i = 0; i < actors->count; i++)
      skin_reload_watch(&self->skin_reload, &actors->actors[i].pose);
    if (actors->ghost) skin_reload_watch(&self->skin_reload, actors->ghost);
  }
  return frame;
}

bool workbench_select(workbench *self, SDL_Point at) {
  viewport_frame frame = compose(self, (SDL_Point){0});
  if (self->layout.right.w == 0 || self->browser.character || frame.first_person) return false;
  md25_hit hit;
  if (!viewport_pick(&self->viewport, &frame, at, &hit)) return false;
  const history_tick *shown = history_at(&self->live->current->history, self->live->clock);
  const md25_part_info *part =
      shown ? frame.run->api->character_part(shown->character, hit.part) : NULL;
  if (!part) return false;
  bool again = SDL_strcmp(self->selected.part, part->name) == 0;
  SDL_strlcpy(self->selected.part, again ? "" : part->name, sizeof self->selected.part);
  self->selected.triangle = hit.triangle;
  self->right_scroll = 0;
  return true;
}

// ---- Banners -----------------------------------------------------------------------------------

// Takes a strip off the bottom of the area, leaving at least half.
static void draw_banner(ui *gui, SDL_Rect *area, const char *message, SDL_Color background) {
  int padding = gui->em * 3 / 4, wrap = SDL_max(area->w - 2 * padding, gui->em);
  int height = overlay_measure(gui->text, message, wrap).y + 2 * padding;
  SDL_Rect strip = cut_bottom(area, SDL_min(height, area->h / 2));
  ui_fill(gui, strip, background);
  overlay_text(gui->text, (SDL_Point){strip.x + padding, strip.y + padding},
               (SDL_Color){255, 255, 255, 255}, message, wrap);
}

// A mistake in the files stays until it is mended. Any other, such as in the prompt, passes.
static void draw_banners(workbench *self, SDL_Rect *area) {
  static const SDL_Color blue = {30, 70, 130, 255}, red = {150, 28, 28, 255};
  const prompt *line = &self->controls.prompt;
  if (line->open) {
    char shown[sizeof line->text + 8];
    snprintf(shown, sizeof shown, "> %s_", line->text);
    draw_banner(&self->ui, area, shown, blue);
  }
  const notice *latest_notice = &self->live->latest_notice;
  const char *fault = live_session_fault(self->live);
  if (fault) draw_banner(&self->ui, area, fault, red);
  if (self->prop_view->fault) draw_banner(&self->ui, area, self->prop_view->fault, red);
  if (self->skin_reload.fault) draw_banner(&self->ui, area, self->skin_reload.fault, red);
  if (latest_notice->kind == MARK_ERROR && notice_is_fresh(latest_notice)) {
    draw_banner(&self->ui, area, latest_notice->text, red);
  }
}

// ---- Panels ------------------------------------------------------------------------------------

static void list_controls(workbench *self, column *rows, const history_tick *shown) {
  session *run = &self->live->current->session;
  const history_tick *past = live_session_at_present(self->live) ? NULL : shown;
  link_panel_list(rows, run);
  input_panel_list(rows, &self->controls, past, session_next_time(run));
}

// The keys stay in sight, however many inputs there are.
static void draw_controls(workbench *self, SDL_Rect area, const history_tick *shown) {
  ui *gui = &self->ui;
  int unscrolled = 0;
  column keys = column_begin(gui, cut_bottom(&area, 8 * gui->row + 3 * gui->em / 2), &unscrolled);
  input_panel_list_keys(&keys, &self->controls);
  column_end(&keys);
  cut_bottom(&area, SDL_max(gui->em / 8, 1));
  column rows = column_begin(gui, area, &self->left_scroll);
  list_controls(self, &rows, shown);
  column_end(&rows);
}

// With room for only one side, the controls go under the inspector.
static void draw_play_panels(workbench *self) {
  ui *gui = &self->ui;
  window_layout places = self->layout;
  const history *past = &self->live->current->history;
  const history_tick *shown = history_at(past, self->live->clock);
  if (places.left.w > 0) draw_controls(self, places.left, shown);
  if (places.right.w > 0) {
    SDL_Rect console = cut_bottom(&places.right, SDL_max(places.right.h / 5, 4 * gui->row));
    cut_bottom(&places.right, SDL_max(gui->em / 8, 1));
    inspector_draw_console(gui, console, past, self->live->clock);
    column rows = column_begin(gui, places.right, &self->right_scroll);
    if (shown) inspector_list_selected(&rows, past->api, shown, &self->selected);
    if (shown) inspector_list(&rows, past->api, shown, self->live->current->session.view);
    if (places.left.w == 0) {
      list_controls(self, &rows, shown);
      input_panel_list_keys(&rows, &self->controls);
    }
    column_end(&rows);
  }
  if (places.bottom.h > 0) timeline_draw(&self->timeline, gui, places.bottom, self->live);
}

static void draw_browser_panels(workbench *self) {
  ui *gui = &self->ui;
  window_layout places = self->layout;
  if (places.right.w > 0) {
    if (places.left.w == 0) places.left = cut_bottom(&places.right, places.right.h / 3);
    browser_panel_draw_list(&self->scene_list, gui, places.right, &self->browser);
    column rows = column_begin(gui, places.left, &self->left_scroll);
    browser_panel_list_facts(&rows, &self->browser, &self->shown[0].pose);
    browser_panel_list_keys(&rows);
    column_end(&rows);
  }
  if (places.bottom.h > 0) browser_panel_draw_strip(gui, places.bottom, &self->browser);
}

// ---- The frame ---------------------------------------------------------------------------------

// What is left of the window once the banners have been drawn decides where the rest goes.
static void lay_out(workbench *self, SDL_Point window) {
  ui *gui = &self->ui;
  SDL_Rect area = {0, 0, window.x, window.y};
  draw_banners(self, &area);
  int bottom =
      self->browser.character ? browser_panel_strip_height(gui) : timeline_height(gui, self->live);
  self->layout = window_layout_divide(gui, area, self->switches[SHOW_PANELS], bottom);
}

bool workbench_draw(workbench *self) {
  const display *screen = &self->render_context->display;
  SDL_Point window = {0};
  SDL_GL_GetDrawableSize(screen->window, &window.x, &window.y);
  window = (SDL_Point){SDL_max(window.x, 1), SDL_max(window.y, 1)};
  int em = window_font_size(window, display_density(screen));
  display_bind(window.x, window.y);
  glClearColor((float)ui_backdrop.r / 255, (float)ui_backdrop.g / 255, (float)ui_backdrop.b / 255,
               1);
  glClear(GL_COLOR_BUFFER_BIT);
  ui_begin(&self->ui, window, em);
  lay_out(self, window);
  overlay_pause();

  viewport_frame frame = compose(self, window);
  if (!viewport_draw(&self->viewport, &frame)) return false;

  display_bind(window.x, window.y);
  ui_begin(&self->ui, window, em);
  viewport_annotate(&self->viewport, &frame, &self->ui);
  (self->browser.character ? draw_browser_panels : draw_play_panels)(self);
  toolbar_draw(&self->ui, self->layout.toolbar, self->switches, &self->live->latest_notice);
  ui_end(&self->ui);
  SDL_GL_SwapWindow(screen->window);
  return true;
}
