// The rules' merged settings, each with a control to try another value, and the Lua to keep those.
#include "workbench/panels/panel.h"
#include "workbench/panels/value_field.h"

#include "base/report.h"

#include <stdlib.h>
#include <string.h>

typedef struct settings_view {
  int scroll;
} settings_view;

// NULL past the last, and on a server.
static const md25_setting *setting_at(const live_session *live, int index) {
  const session *run = &live->current->session;
  return run->local ? run->api->rules_setting(run->local->rules, index) : NULL;
}

// A reload may have come since the question, so the setting is found again.
static void take_answer(void *user, const char *name, const char *typed) {
  live_session *live = user;
  const md25_setting *setting;
  for (int i = 0; (setting = setting_at(live, i)); i++) {
    if (setting->kind != MD25_SETTING_VALUE || strcmp(setting->name, name) != 0) continue;
    md25_value value = {.type = setting->value.type};
    if (value.type == MD25_TEXT) value.text = typed;
    if (value.text || prompt_read_number(name, typed, &value.number))
      live_session_want_setting(live, setting, value);
  }
}

static void draw_control(const panel *self, SDL_Rect area, const md25_setting *setting,
                         SDL_Color colour) {
  ui *gui = self->ui;
  md25_value value = tried_settings_value(&self->live->wanted, setting);
  if (value.type == MD25_FLAG) {
    bool is_set = value.number != 0;
    if (ui_button(gui, area, "", is_set ? "true" : "false", is_set))
      live_session_want_setting(self->live, setting, (md25_value){MD25_FLAG, !is_set, NULL});
    return;
  }
  field_action action = value_field(gui, area, value, colour);
  if (action == FIELD_CLICKED)
    prompt_ask(&self->controls->prompt, setting->name, take_answer, self->live);
  if (action != FIELD_DRAGGED) return;
  value.number = dragged_number(value.number, setting->value.number, gui->mouse.moved);
  live_session_want_setting(self->live, setting, value);
}

static void draw_row(const panel *self, SDL_Rect row, const md25_setting *setting) {
  ui *gui = self->ui;
  const session *run = &self->live->current->session;
  for (int up = setting->parent; up >= 0; up = setting_at(self->live, up)->parent)
    cut_left(&row, gui->em);
  const char *key = setting_key(run->api, run->local->rules, setting);
  if (setting->kind == MD25_SETTING_TABLE) {
    ui_text(gui, row, UI_LEFT, ui_dim, "%s", key);
    return;
  }
  bool is_tried = tried_settings_find(&self->live->wanted, setting) != NULL;
  SDL_Color colour = is_tried ? ui_accent : ui_plain;
  SDL_Rect control = inset(cut_right(&row, 8 * gui->em), 0, 1);
  if (is_tried && ui_button(gui, inset(cut_right(&row, 4 * gui->em), 2, 1), "", "reset", false))
    live_session_want_setting(self->live, setting, setting->value);
  ui_text(gui, row, UI_LEFT, colour, "%s", key);
  if (setting->kind == MD25_SETTING_FUNCTION) {
    ui_text(gui, control, UI_CENTRE, ui_dim, "function");
  } else {
    draw_control(self, control, setting, colour);
  }
}

static void copy_lua(live_session *live) {
  const session *run = &live->current->session;
  char *text = tried_settings_as_lua(&live->files.setup.tried, run->api, run->local->rules);
  if (SDL_SetClipboardText(text) == 0) {
    live_session_announce(live, "copied: merge it into your rules' settings");
  } else {
    report(MD25_ERROR, NULL, 0, "cannot copy to the clipboard: %s", SDL_GetError());
  }
  fputs(text, stdout);
  fflush(stdout);
  free(text);
}

static void draw_heading(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  int unscrolled = 0, tried = self->live->files.setup.tried.count;
  column rows = column_begin(gui, area, &unscrolled);
  SDL_Rect bar = column_heading(&rows, "SETTINGS");
  if (tried == 0) {
    if (setting_at(self->live, 0))
      ui_text(gui, bar, UI_RIGHT, ui_dim, "drag or click to try a value");
  } else {
    if (ui_button(gui, inset(cut_right(&bar, 6 * gui->em), 1, 1), "", "Copy Lua", false))
      copy_lua(self->live);
    if (ui_button(gui, inset(cut_right(&bar, 6 * gui->em), 1, 1), "", "Reset all", false))
      live_session_want_no_settings(self->live);
    ui_text(gui, bar, UI_LEFT, ui_accent, "%d tried", tried);
  }
  rows.height = 0; // it does not scroll
  column_end(&rows);
}

static void draw(const panel *self, SDL_Rect area) {
  settings_view *view = self->state;
  ui *gui = self->ui;
  cut_bottom(&area, ui_seam(gui));
  draw_heading(self, cut_top(&area, gui->row + gui->em / 2));
  column rows = column_begin(gui, area, &view->scroll);
  const md25_setting *setting;
  for (int i = 0; (setting = setting_at(self->live, i)); i++) {
    SDL_Rect row = column_row(&rows);
    if (SDL_HasIntersection(&row, &area)) draw_row(self, row, setting);
  }
  if (!setting_at(self->live, 0)) {
    column_paragraph(&rows, 0, 0, ui_dim,
                     self->live->current->session.local
                         ? "These rules have none. Give them settings = { pace = 1 }, and update "
                           "gets that as its fourth argument."
                         : "The rules run on the server.");
  }
  column_end(&rows);
}

const panel_type settings_panel = {.state_size = sizeof(settings_view),
                                   .sections = {{DOCK_RIGHT, .draw = draw}}};
