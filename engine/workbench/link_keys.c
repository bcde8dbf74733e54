#include "workbench/link_keys.h"

#include "workbench/bindings.h"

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

void link_keys_press(relay *link, SDL_Scancode key) {
  turn(&loss, &link->quality.loss, key);
  turn(&latency, &link->quality.latency, key);
  turn(&jitter, &link->quality.jitter, key);
  if (key == mode_key) {
    relay_set_mode(link, link->mode == MD25_WIRE_FULL ? MD25_WIRE_CLASSIC : MD25_WIRE_FULL);
  }
}

static void list_dial(table *rows, const dial *control, double value) {
  char keys[32], setting[48];
  snprintf(keys, sizeof keys, "%s  ", bindings_key_name(control->lower));
  SDL_strlcat(keys, bindings_key_name(control->raise), sizeof keys);
  snprintf(setting, sizeof setting, "%s %g%s", control->name, value * control->scale,
           control->unit);
  table_add(rows, keys, setting, value > 0);
}

void link_keys_list(const relay *link, table *rows) {
  list_dial(rows, &loss, link->quality.loss);
  list_dial(rows, &latency, link->quality.latency);
  list_dial(rows, &jitter, link->quality.jitter);
  char mode[32];
  snprintf(mode, sizeof mode, "mode: %s", wire_mode_name(link->mode));
  table_add(rows, bindings_key_name(mode_key), mode, false);
}
