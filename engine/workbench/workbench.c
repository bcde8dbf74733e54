// Setting up, and where events and time go. screen.c draws.
#include "workbench/workbench.h"

#include "base/report.h"
#include "workbench/panels/link_panel.h"

#include <stdlib.h>

void workbench_open(workbench *self, render_context *graphics, live_session *live,
                    prop_view *scenery, camera viewpoint) {
  const host *owner = live->files.owner;
  session *run = &live->current->session;
  *self = (workbench){.render_context = graphics,
                      .live = live,
                      .prop_view = scenery,
                      .sounds = {.search = &owner->search},
                      .heard = -1,
                      .ui = {.text = &graphics->overlay, .mouse = {.at = {-1, -1}}},
                      .switches = {[SHOW_PANELS] = true,
                                   [SHOW_SKINS] = true,
                                   [SHOW_FIRST_PERSON] = run->view == MD25_FIRST_PERSON}};
  controls_init(&self->controls, run->inputs);
  self->controls.controller.obstacles = &scenery->props;
  run->position = self->controls.controller.position;
  browser_init(&self->browser, owner);
  skin_reload_init(&self->skin_reload, &graphics->renderer);
  viewport_init(&self->viewport, gui, &self->controls, viewpoint);
  viewport_set_session(&self->viewport, run);
}

void workbench_close(workbench *self) {
  self->live->current->session.position = NULL;
  sounds_free(&self->sounds);
  viewport_free(&self->viewport);
  skin_reload_free(&self->skin_reload);
  browser_unload(&self->browser);
  controls_free(&self->controls);
}

// Brings the browser and the controls into line with the switches and the clock.
static void settle_mode(workbench *self) {
  bool *browsing = &self->switches[SHOW_BROWSER];
  const live_session *live = self->live;
  if (*browsing && !self->browser.character) {
    *browsing = browser_load(&self->browser, live->current->session.character);
  }
  if (!*browsing && self->browser.character) browser_unload(&self->browser);

  session_set_view(&live->current->session,
                   self->switches[SHOW_FIRST_PERSON] ? MD25_FIRST_PERSON : MD25_THIRD_PERSON);

  controls_scope scope = live->paused ? SCOPE_KEYS : SCOPE_ALL;
  if (*browsing || !live_session_at_present(live)) scope = SCOPE_CAMERA;
  controls_set_scope(&self->controls, scope);
  if (scope == SCOPE_CAMERA) self->controls.prompt.open = false;
}

static void reload(workbench *self) {
  browser_unload(&self->browser); // its character may be about to go
  if (!live_session_reload(self->live)) return;
  session *run = &self->live->current->session;
  prop_view_reload(self->prop_view, self->live->files.owner);
  controls_rebind(&self->controls, run->inputs);
  viewport_set_session(&self->viewport, run);
  skin_reload_free_unused(&self->skin_reload);
}

static void follow_files(workbench *self) {
  int errors = report_count(MD25_ERROR);
  skin_reload_refresh(&self->skin_reload);
  if (live_session_poll_files(self->live)) reload(self);
  if (report_count(MD25_ERROR) != errors) live_session_withdraw_error(self->live);
}

// ---- Events ------------------------------------------------------------------------------------

// These return whether the event is used up.
static bool take_key(workbench *self, const SDL_KeyboardEvent *press) {
  SDL_Scancode key = press->keysym.scancode;
  if (self->controls.prompt.open) return false;
  if (!press->repeat && toolbar_press(self->switches, key)) return true;
  if (self->switches[SHOW_BROWSER]) {
    if (key == SDL_SCANCODE_ESCAPE) self->switches[SHOW_BROWSER] = false;
    return key == SDL_SCANCODE_ESCAPE || browser_panel_press(&self->browser, key);
  }
  relay *link = self->live->current->session.relay;
  if (link && !press->repeat) link_panel_press(link, key);
  return timeline_press(self->live, press);
}

static void point_at(workbench *self, int x, int y) {
  float scale = display_pixels_per_unit(&self->render_context->display);
  ui_mouse *mouse = &self->ui.mouse;
  SDL_Point at = {(int)((float)x * scale), (int)((float)y * scale)};
  if (mouse->down && abs(at.x - mouse->pressed_at.x) > self->ui.em / 4) mouse->dragged = true;
  if (mouse->down && mouse->dragged) mouse->moved += at.x - mouse->at.x;
  mouse->at = at;
}

static bool points_at_panels(const workbench *self) {
  return !SDL_PointInRect(&self->ui.mouse.at, &self->layout.viewport);
}

static bool take_button(workbench *self, const SDL_MouseButtonEvent *button) {
  ui_mouse *mouse = &self->ui.mouse;
  point_at(self, button->x, button->y);
  if (button->button != SDL_BUTTON_LEFT) return false;
  if (button->state == SDL_RELEASED) {
    mouse->released = mouse->down;
    mouse->down = false;
    return mouse->released;
  }
  if (!points_at_panels(self)) return workbench_select(self, mouse->at);
  mouse->pressed_at = mouse->at;
  mouse->down = mouse->pressed = true;
  mouse->dragged = false;
  return true;
}

static bool take_event(workbench *self, const SDL_Event *event) {
  if (event->type == SDL_KEYDOWN) return take_key(self, &event->key);
  if (self->controls.aiming) return false;
  switch (event->type) {
  case SDL_MOUSEBUTTONDOWN:
  case SDL_MOUSEBUTTONUP:
    return take_button(self, &event->button);
  case SDL_MOUSEMOTION:
    point_at(self, event->motion.x, event->motion.y);
    return self->ui.mouse.down;
  case SDL_MOUSEWHEEL:
    if (self->ui.mouse.at.x < 0 || !points_at_panels(self)) return false;
    self->ui.mouse.wheel += event->wheel.y;
    return true;
  default:
    return false;
  }
}

// Panels answer the mouse as they are drawn, so whatever follows a click waits for the next frame.
static void poll_events(workbench *self) {
  const ui_mouse *mouse = &self->ui.mouse;
  SDL_Event event;
  settle_mode(self);
  while (!mouse->pressed && !mouse->released && SDL_PollEvent(&event)) {
    double now = session_next_time(&self->live->current->session);
    if (!take_event(self, &event)) controls_handle(&self->controls, &event, now);
    settle_mode(self);
  }
  controls_end_frame(&self->controls);
}

// ---- Time --------------------------------------------------------------------------------------

// Cues sound as the clock runs or steps over them, in the past too, but not when it jumps.
static void play_cues(workbench *self) {
  const double longest_stride = 0.3;
  const history *past = &self->live->current->history;
  double from = fmax(self->heard, self->live->clock - longest_stride), to = self->live->clock;
  bool jumped = self->live->paused && from > self->heard;
  self->heard = to;
  for (int i = 0; !jumped && i < past->mark_count; i++) {
    const mark *happened = &past->marks[i];
    if (happened->kind != MARK_CUE || happened->time <= from || happened->time > to) continue;
    sounds_play(&self->sounds, happened->text);
  }
}

void workbench_update(workbench *self, double seconds) {
  play_cues(self);
  follow_files(self);
  poll_events(self);
  bool browsing = self->switches[SHOW_BROWSER];
  if (browsing) {
    self->shown[0] = (posed_actor){0};
    browser_update(&self->browser, seconds, &self->shown[0].pose);
  }
  live_session_advance(self->live, browsing ? 0 : seconds);
}

bool workbench_tick(workbench *self) {
  const session *run = &self->live->current->session;
  controls_tick(&self->controls, session_next_time(run), 1 / run->hz);
  if (!live_session_tick(self->live)) return false;
  prop_view_tick(self->prop_view, self->live->current, &self->controls.controller);
  return true;
}
