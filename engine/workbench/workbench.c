#include "workbench/workbench.h"

#include "base/report.h"

void workbench_open(workbench *self, render_context *graphics, live_session *live,
                    prop_view *scenery, camera viewpoint) {
  session *run = &live->current->session;
  *self = (workbench){.live = live,
                      .scenery = scenery,
                      .sounds = {.search = &live->files.owner->search},
                      .cues_played_to = -1};
  controls_init(&self->controls, live, panel_table_reserves);
  self->controls.controller.obstacles = &scenery->props;
  run->position = self->controls.controller.position;
  screen_open(&self->screen, graphics, live, scenery, &self->controls, viewpoint);
}

void workbench_close(workbench *self) {
  self->live->current->session.position = NULL;
  sounds_free(&self->sounds);
  screen_close(&self->screen);
  controls_free(&self->controls);
}

// Returns whether `load` has worked.
static bool reload(workbench *self, bool (*load)(live_session *live)) {
  panel_table_close(&self->screen.panels);
  if (!load(self->live)) return false;
  session *run = &self->live->current->session;
  controls_rebind(&self->controls, self->live);
  viewport_set_session(&self->screen.viewport, run);
  skin_reload_free_unused(&self->screen.skin_reload);
  return true;
}

// An error in a file has a banner of its own, so it is not shown as a notice too.
static void follow_files(workbench *self) {
  int errors = report_count(MD25_ERROR);
  skin_reload_refresh(&self->screen.skin_reload);
  if (live_session_poll_files(self->live) && reload(self, live_session_reload))
    prop_view_reload(self->scenery, self->live->files.owner);
  if (report_count(MD25_ERROR) != errors) live_session_withdraw_error(self->live);
}

// If the files will not load, the switch springs back.
static void follow_steady_switch(workbench *self) {
  const bool *steady = &self->live->files.setup.steady;
  if (self->screen.steady != *steady) reload(self, live_session_toggle_steady);
  self->screen.steady = *steady;
}

// Brings the panels, the session's view and the controls into line with the switches and the clock.
static void follow_switches(workbench *self) {
  const live_session *live = self->live;
  panel_table_follow_switches(&self->screen.panels);
  session_set_view(&live->current->session,
                   self->screen.show.first_person ? MD25_FIRST_PERSON : MD25_THIRD_PERSON);

  controls_scope scope = live->paused ? SCOPE_KEYS : SCOPE_ALL;
  if (panel_table_previewer(&self->screen.panels) || !live_session_at_present(live))
    scope = SCOPE_CAMERA;
  controls_set_scope(&self->controls, scope);
}

// Panels answer the mouse as they are drawn, so whatever follows a click waits for the next frame.
// So does whatever follows a change of layout, and a click that follows scrolling.
static void poll_events(workbench *self) {
  const ui_mouse *mouse = &self->screen.ui.mouse;
  SDL_Event event;
  follow_switches(self);
  const panel_slot *previewer = panel_table_previewer(&self->screen.panels);
  while (!mouse->pressed && !mouse->released && !self->controls.quit && SDL_PollEvent(&event)) {
    double now = session_next_time(&self->live->current->session);
    if (!screen_handle(&self->screen, &event)) controls_handle(&self->controls, &event, now);
    follow_switches(self);
    if (panel_table_previewer(&self->screen.panels) != previewer) return;
    if (mouse->wheel && SDL_HasEvent(SDL_MOUSEBUTTONDOWN)) return;
  }
  if (!previewer) controls_end_frame(&self->controls);
}

static void hold_back_quit(workbench *self) {
  panel_slot *unsaved = panel_table_unsaved(&self->screen.panels);
  if (!self->controls.quit || !unsaved) return;
  unsaved->on = true;
  follow_switches(self);
  self->controls.quit = false;
  if (unsaved->open) unsaved->type->handle(&unsaved->panel, &(SDL_Event){.type = SDL_QUIT});
}

// Cues sound as the clock runs or steps over them, in the past too, but not when it jumps.
static void play_cues(workbench *self) {
  const double longest_stride = 0.3;
  const history *past = &self->live->current->history;
  double to = self->live->clock, from = fmax(self->cues_played_to, to - longest_stride);
  bool jumped = self->live->paused && from > self->cues_played_to;
  self->cues_played_to = to;
  for (int i = 0; !jumped && i < past->mark_count; i++) {
    const mark *happened = &past->marks[i];
    if (happened->kind != MARK_CUE || happened->time <= from || happened->time > to) continue;
    sounds_play(&self->sounds, happened->text);
  }
}

void workbench_update(workbench *self, double seconds) {
  play_cues(self);
  follow_files(self);
  if (self->live->has_wants) reload(self, live_session_try_settings);
  follow_steady_switch(self);
  poll_events(self);
  hold_back_quit(self);
  const panel_slot *previewer = panel_table_previewer(&self->screen.panels);
  if (previewer) self->screen.preview = previewer->type->preview(&previewer->panel, seconds);
  live_session_advance(self->live, previewer ? 0 : seconds);
}

bool workbench_tick(workbench *self) {
  const session *run = &self->live->current->session;
  controls_tick(&self->controls, session_next_time(run), 1 / run->hz);
  if (!live_session_tick(self->live)) return false;
  prop_view_tick(self->scenery, self->live->current, &self->controls.controller);
  return true;
}
