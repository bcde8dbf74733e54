// The settings of a simulated link, which keys and buttons change while it runs, or the facts of a
// server. With neither, it is empty.
#include "workbench/panels/panel.h"

typedef struct dial {
  SDL_Scancode lower, raise;
  const char *name, *unit;
  double scale;      // from the link's units to those shown
  double step, most; // as shown
} dial;

static const dial loss = {SDL_SCANCODE_MINUS, SDL_SCANCODE_EQUALS, "loss", "%", 100, 10, 100};
static const dial latency = {
    SDL_SCANCODE_LEFTBRACKET, SDL_SCANCODE_RIGHTBRACKET, "latency", " ms", 1000, 50, 10000};
static const dial jitter = {
    SDL_SCANCODE_COMMA, SDL_SCANCODE_PERIOD, "jitter", " ms", 1000, 10, 10000};
static const SDL_Scancode mode_key = SDL_SCANCODE_SLASH;

static void turn(const dial *control, double *value, SDL_Scancode key) {
  int notches = (key == control->raise) - (key == control->lower);
  if (notches == 0) return;
  double shown = round(*value * control->scale) + notches * control->step;
  *value = SDL_clamp(shown, 0, control->most) / control->scale;
}

static void press_key(simulated_link *link, SDL_Scancode key) {
  turn(&loss, &link->quality.loss, key);
  turn(&latency, &link->quality.latency, key);
  turn(&jitter, &link->quality.jitter, key);
  if (key == mode_key) {
    simulated_link_set_mode(link,
                            link->mode == MD25_WIRE_FULL ? MD25_WIRE_CLASSIC : MD25_WIRE_FULL);
  }
}

static void offer_key(ui *gui, SDL_Rect *row, simulated_link *link, SDL_Scancode key) {
  SDL_Rect area = inset(cut_left(row, gui->em * 7 / 4), 1, 1);
  if (ui_button(gui, area, "", key_name(key), false)) press_key(link, key);
}

static void list_dial(column *rows, simulated_link *link, const dial *control, double value) {
  SDL_Rect row = column_row(rows);
  offer_key(rows->ui, &row, link, control->lower);
  offer_key(rows->ui, &row, link, control->raise);
  cut_left(&row, rows->ui->em / 4);
  ui_text(rows->ui, row, UI_LEFT, ui_plain, "%s", control->name);
  ui_text(rows->ui, row, UI_RIGHT, ui_plain, "%g%s", value * control->scale, control->unit);
}

static void list_link(column *rows, simulated_link *link) {
  column_heading(rows, "LINK");
  list_dial(rows, link, &loss, link->quality.loss);
  list_dial(rows, link, &latency, link->quality.latency);
  list_dial(rows, link, &jitter, link->quality.jitter);
  SDL_Rect row = column_row(rows);
  offer_key(rows->ui, &row, link, mode_key);
  cut_left(&row, 2 * rows->ui->em);
  ui_text(rows->ui, row, UI_LEFT, ui_plain, "mode");
  ui_text(rows->ui, row, UI_RIGHT, ui_plain, "%s", wire_mode_name(link->mode));
}

static void list_server(column *rows, const client *joined) {
  int present = 0;
  for (int i = 0; i < MOST_SLOTS; i++) present += joined->slots[i].actor.receiver != NULL;
  ui_text(rows->ui, column_heading(rows, "SERVER"), UI_RIGHT, ui_plain, "%s", joined->address.text);
  ui_text(rows->ui, column_row(rows), UI_LEFT, ui_plain, "%d actors, sent as %s", present,
          wire_mode_name(joined->mode));
}

static void list(const panel *self, column *rows) {
  const session *run = &self->live->current->session;
  if (run->simulated_link) list_link(rows, run->simulated_link);
  if (run->client) list_server(rows, run->client);
}

// Its keys are punctuation, which nothing else uses, so it passes every event on.
static bool handle(const panel *self, const SDL_Event *event) {
  simulated_link *link = self->live->current->session.simulated_link;
  if (link && event_key(event) && !event->key.repeat) press_key(link, event_key(event));
  return false;
}

const panel_type link_panel = {.sections = {{DOCK_LEFT, .list = list}}, .handle = handle};
