#include "workbench/hud.h"

#include "base/memory.h"
#include "base/report.h"
#include "workbench/link_keys.h"
#include "workbench/table.h"

#include <string.h>

static void add_movement_keys(table *keys, const controls *state) {
  const player *mover = &state->player;
  if (mover->forward || mover->left) {
    static const SDL_Scancode places[] = {SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S,
                                          SDL_SCANCODE_D};
    char cluster[32] = "";
    for (int i = 0; i < COUNT_OF(places); i++)
      SDL_strlcat(cluster, bindings_key_name(places[i]), sizeof cluster);
    table_add(keys, cluster, "run; Shift walks", mover->driving);
  }
  if (mover->on_ground) table_add(keys, "Space", "jump", mover->on_ground->number == 0);
  if (mover->crouched) {
    table_add(keys, bindings_key_name(SDL_SCANCODE_C), "crouch", mover->crouched->number != 0);
  }
  if (mover->yaw || mover->pitch) table_add(keys, "Arrows", "aim", false);
  if (mover->yaw || mover->pitch || state->fire) {
    table_add(keys, "Click", state->aiming ? "fire" : "aim by mouse", false);
  }
}

// A key is lit while its flag or its text is set, and for a moment after its event.
static void add_binding(table *keys, const binding *bound, double now) {
  const input *target = bound->target;
  const char *name = target->info->name;
  char label[sizeof target->text + 64];
  bool lit = false;
  if (bound->value) {
    snprintf(label, sizeof label, "%s", bound->value);
    lit = strcmp(bound->value, target->text) == 0;
  } else if (target->info->type == MD25_TEXT) {
    snprintf(label, sizeof label, "%s=%s", name, target->text);
  } else if (target->info->type == MD25_NUMBER) {
    snprintf(label, sizeof label, "%s=%g", name, target->number);
  } else {
    bool flag = target->info->type == MD25_FLAG;
    snprintf(label, sizeof label, "%s%s", name, flag ? " on/off" : "");
    lit = target->number != 0 && (flag || now - target->time < 0.3);
  }
  const char *key = bound->key ? bindings_key_name(bound->key) : "Enter";
  table_add(keys, key, label, lit);
}

static void add_keys(table *keys, const hud_frame *frame) {
  const controls *state = frame->controls;
  add_movement_keys(keys, state);
  if (keys->count) table_add(keys, "", "", false);
  for (int i = 0; i < state->bindings.count; i++) {
    add_binding(keys, &state->bindings.items[i], frame->now);
  }
  if (state->player.inputs->count) table_add(keys, "Enter", "type any input", state->prompt.open);
}

static void add_server(table *rows, const client *joined) {
  int present = 0;
  for (int i = 0; i < MOST_SEATS; i++) present += joined->seats[i].actor.receiver != NULL;
  char summary[64];
  snprintf(summary, sizeof summary, "%d, sent as %s", present, wire_mode_name(joined->mode));
  table_add(rows, "Server", joined->address.text, false);
  table_add(rows, "Actors", summary, false);
}

static void add_parts_and_window_keys(table *rows, const hud_frame *frame) {
  const controls *state = frame->controls;
  for (int i = 0; i < frame->pose->part_count; i++) {
    table_add(rows, frame->pose->parts[i].name, frame->pose->parts[i].scene->name, true);
  }
  if (rows->count) table_add(rows, "", "", false);
  if (frame->client) add_server(rows, frame->client);
  if (state->link && !state->keys_hidden) link_keys_list(state->link, rows);
  if (frame->client || (state->link && !state->keys_hidden)) table_add(rows, "", "", false);
  if (!state->keys_hidden) {
    table_add(rows, "Right drag", "orbit", false);
    table_add(rows, "Wheel", "zoom", false);
    table_add(rows, "Tab", "chase camera", state->chasing);
    table_add(rows, "Esc", state->aiming ? "free the mouse" : "quit", false);
  }
  table_add(rows, "F1", state->keys_hidden ? "show the keys" : "hide the keys", false);
}

// Draws a strip along the bottom of `area`, and takes it off.
static void draw_banner(overlay *text, SDL_Rect *area, const char *message, SDL_Color background) {
  int padding = text->font_size / 2, wrap = SDL_max(area->w - 2 * padding, text->font_size);
  int height = overlay_measure(text, message, wrap).y + 2 * padding;
  SDL_Rect strip = {area->x, area->y + area->h - height, area->w, height};
  overlay_panel(text, strip, background);
  overlay_text(text, (SDL_Point){strip.x + padding, strip.y + padding},
               (SDL_Color){255, 255, 255, 255}, message, wrap);
  area->h -= height + padding;
}

static void draw_notices(hud *self, overlay *text, SDL_Rect *area, const hud_frame *frame) {
  static const SDL_Color backgrounds[] = {[MD25_ERROR] = {160, 24, 24, 255},
                                          [MD25_WARNING] = {110, 80, 10, 230},
                                          [MD25_PRINT] = {8, 11, 17, 200}};
  const double seconds_shown = 8;
  for (md25_severity severity = MD25_ERROR; severity <= MD25_PRINT; severity++) {
    hud_notice *notice = &self->notices[severity];
    int count = report_count(severity);
    if (count != notice->count) *notice = (hud_notice){count, frame->now};
    bool lasting = severity == MD25_ERROR && frame->rules_failed;
    if (count > 0 && (lasting || frame->now - notice->since < seconds_shown)) {
      draw_banner(text, area, report_latest(severity), backgrounds[severity]);
    }
  }
}

static void draw_label(overlay *text, const hud_label *label) {
  static const SDL_Color plain = {215, 222, 232, 255}, strong = {255, 200, 110, 255},
                         backing = {8, 11, 17, 170};
  SDL_Point size = overlay_measure(text, label->text, 0);
  SDL_Point at = {(int)label->at.x - size.x / 2,
                  (int)label->at.y - size.y / 2 + label->line * text->line_height};
  if (label->backed) overlay_panel(text, (SDL_Rect){at.x - 3, at.y, size.x + 6, size.y}, backing);
  overlay_text(text, at, label->strong ? strong : plain, label->text, 0);
}

static int font_size(int width, int height) {
  int fitting = SDL_min(height / 50, width / 64);
  return SDL_max(fitting, 11);
}

int hud_side_width(int width, int height) {
  return 18 * font_size(width, height);
}

void hud_draw(hud *self, overlay *text, const hud_frame *frame) {
  overlay_begin(text, frame->width, frame->height, font_size(frame->width, frame->height));
  for (int i = 0; i < frame->label_count; i++) draw_label(text, &frame->labels[i]);
  int margin = text->font_size;
  SDL_Rect area = {margin, margin, frame->width - 2 * margin, frame->height - 2 * margin};

  const prompt *line = &frame->controls->prompt;
  if (line->open) {
    char shown[sizeof line->text + 8];
    snprintf(shown, sizeof shown, "> %s_", line->text);
    draw_banner(text, &area, shown, (SDL_Color){30, 70, 130, 240});
  }
  draw_notices(self, text, &area, frame);

  table left = {0}, right = {0};
  if (!frame->controls->keys_hidden) add_keys(&left, frame);
  add_parts_and_window_keys(&right, frame);
  table_draw(&left, text, area, false);
  table_draw(&right, text, area, true);
  table_free(&left);
  table_free(&right);
  overlay_end(text);
}
