// A row for each input that the rules declare, with its key, its value and a control for the mouse,
// and a list of the keys that belong to no one input.
#include "workbench/panels/panel.h"
#include "workbench/panels/value_field.h"

#include <string.h>

typedef struct input_rows {
  column *rows;
  controls *controls;
  const history_tick *past; // whose values are shown, and cannot be changed; NULL in the present
  double now;               // the time of the next tick
} input_rows;

static stored_input value_of(const input_rows *self, const input *target) {
  for (int i = 0; self->past && i < self->past->input_count; i++) {
    const stored_input *stored = &self->past->inputs[i];
    if (strcmp(stored->name, target->info->name) == 0) return *stored;
  }
  return (stored_input){target->info->name, target->text, target->number, target->time};
}

// Degrees and speeds go by ones.
static double after_drag(const input_rows *self, const input *target) {
  int pixels = self->rows->ui->mouse.moved;
  if (controller_drives(&self->controls->controller, target)) return round(target->number) + pixels;
  return dragged_number(target->number, target->info->number, pixels);
}

static void draw_field(const input_rows *self, SDL_Rect field, input *target, stored_input value) {
  md25_value shown = {target->type, value.number, value.text};
  if (controller_drives(&self->controls->controller, target))
    shown.number = round(shown.number * 100) / 100;
  field_action action = value_field(self->rows->ui, field, shown, ui_plain);
  if (self->past) return;
  if (action == FIELD_DRAGGED)
    inputs_set_number(self->controls->controller.inputs, target, after_drag(self, target));
  if (action == FIELD_CLICKED) controls_ask(self->controls, target);
}

// An event's button counts them, and is lit for a moment after each.
static void draw_button(const input_rows *self, SDL_Rect area, input *target, stored_input value) {
  const double glow_seconds = 0.3;
  double age = (self->past ? self->past->time : self->now) - value.time;
  bool is_flag = target->type == MD25_FLAG, lit = value.number != 0;
  char label[32];
  snprintf(label, sizeof label, "\u00D7%.0f", value.number);
  const char *shown = is_flag ? (lit ? "true" : "false") : lit ? label : "signal";
  if (ui_button(self->rows->ui, area, "", shown, lit && (is_flag || age < glow_seconds)) &&
      !self->past) {
    key_bindings_press(&self->controls->keys, &(key_binding){.target = target}, self->now);
  }
}

// Returns the place for the control, which goes under a name that leaves it no room.
static SDL_Rect begin_row(const input_rows *self, const char *key, const char *name) {
  ui *gui = self->rows->ui;
  int control_width = gui->em * 11 / 2;
  SDL_Rect row = column_row(self->rows);
  ui_text(gui, cut_left(&row, gui->em * 7 / 2), UI_LEFT, ui_accent, "%s", key);
  ui_text(gui, row, UI_LEFT, ui_plain, "%s", name);
  if (ui_width(gui, name) > row.w - control_width) row = column_row(self->rows);
  return inset(cut_right(&row, control_width), 0, 1);
}

static void list_input(const input_rows *self, const char *key, input *target) {
  if (!target) return;
  SDL_Rect control = begin_row(self, key, target->info->name);
  bool is_field = target->type == MD25_NUMBER || target->type == MD25_TEXT;
  (is_field ? draw_field : draw_button)(self, control, target, value_of(self, target));
}

static void list_between_keys(const input_rows *self, SDL_Scancode more, SDL_Scancode less,
                              input *target) {
  char keys[32];
  snprintf(keys, sizeof keys, "%s ", key_name(more));
  SDL_strlcat(keys, key_name(less), sizeof keys);
  list_input(self, keys, target);
}

// Keys that set a text outright share rows.
static void list_presets(const input_rows *self) {
  ui *gui = self->rows->ui;
  const key_bindings *keys = &self->controls->keys;
  SDL_Rect row = {0};
  for (const key_binding *bound = keys->items; bound < keys->items + keys->count; bound++) {
    if (!bound->value) continue;
    bool starts_row = row.w == 0, lit = !strcmp(bound->value, value_of(self, bound->target).text);
    if (starts_row) row = inset(column_row(self->rows), 0, 1);
    SDL_Rect area = cut_left(&row, starts_row ? row.w / 2 - 1 : row.w);
    cut_left(&row, 2);
    if (ui_button(gui, area, key_name(bound->key), bound->value, lit) && !self->past) {
      key_bindings_press(keys, bound, self->now);
    }
  }
}

static void list_inputs(const panel *owner, column *rows) {
  const live_session *live = owner->live;
  const history_tick *past = live_session_at_present(live) ? NULL : live_session_shown_tick(live);
  controls *state = owner->controls;
  const input_rows self = {rows, state, past, session_next_time(&live->current->session)};
  const controller *movement = &state->controller;
  if (movement->inputs->count == 0) return;
  SDL_Rect heading = column_heading(rows, "INPUTS");
  ui_text(rows->ui, heading, UI_RIGHT, ui_dim, "%s", past ? "as recorded" : "drag or click");
  list_between_keys(&self, SDL_SCANCODE_W, SDL_SCANCODE_S, movement->forward);
  list_between_keys(&self, SDL_SCANCODE_A, SDL_SCANCODE_D, movement->left);
  if (movement->left) {
    list_input(&self, "\u2190 \u2192", movement->yaw);
  } else {
    list_between_keys(&self, SDL_SCANCODE_A, SDL_SCANCODE_D, movement->yaw);
  }
  list_input(&self, "\u2191 \u2193", movement->pitch);
  list_input(&self, "Space", movement->on_ground);
  list_input(&self, key_name(SDL_SCANCODE_C), movement->crouched);
  for (int i = 0; i < state->keys.count; i++) {
    const key_binding *bound = &state->keys.items[i];
    if (bound->value) continue;
    list_input(&self, bound->key ? key_name(bound->key) : "", bound->target);
    if (i > 0 && bound[-1].value) list_presets(&self);
  }
}

typedef struct key_hints {
  struct {
    const char *key, *meaning;
  } items[7];
  int count;
  char walk[64];
} key_hints;

static void add_hint(key_hints *hints, const char *key, const char *meaning) {
  hints->items[hints->count].key = key;
  hints->items[hints->count++].meaning = meaning;
}

static void gather_hints(const controls *state, key_hints *hints) {
  const controller *movement = &state->controller;
  snprintf(hints->walk, sizeof hints->walk, "walk: %.4g, not %.4g", movement->pace.walk,
           movement->pace.run);
  if (movement->forward || movement->left) add_hint(hints, "Shift", hints->walk);
  if (movement->inputs->count) add_hint(hints, "Enter", "type any inputs");
  if (!state->aiming) {
    add_hint(hints, "Click", controls_can_aim(state) ? "select, or steer" : "select a part");
  } else if (state->fire) {
    add_hint(hints, "Click", state->fire->info->name);
  }
  add_hint(hints, "Right drag", "orbit; wheel zooms");
  add_hint(hints, "Tab", state->chasing ? "stop chasing" : "chase camera");
  add_hint(hints, "Esc", state->aiming ? "free the mouse" : "quit");
}

static void list_keys(const panel *self, column *rows) {
  key_hints hints = {0};
  gather_hints(self->controls, &hints);
  column_heading(rows, "KEYS");
  for (int i = 0; i < hints.count; i++)
    column_key(rows, hints.items[i].key, hints.items[i].meaning);
}

// With a height of their own, the keys stay in sight however many inputs there are.
static int keys_height(const panel *self, int room) {
  (void)room;
  key_hints hints = {0};
  gather_hints(self->controls, &hints);
  return (1 + hints.count) * self->ui->row + 3 * self->ui->em / 2;
}

const panel_type input_panel = {
    .sections = {{DOCK_LEFT, .list = list_inputs},
                 {DOCK_LEFT, .list = list_keys, .height = keys_height}},
};
