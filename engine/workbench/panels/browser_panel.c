#include "workbench/panels/browser_panel.h"

#include "files/path.h"
#include "workbench/key_bindings.h"

#include <math.h>
#include <stdlib.h>

static const md25_part_info *part_of(const browser *held, int part) {
  return held->owner->api->character_part(held->character, part);
}

// ---- Keys --------------------------------------------------------------------------------------

static void choose_next_part(browser *held) {
  for (int i = 1; i < MD25_MAX_PARTS; i++) {
    int part = (held->part + i) % MD25_MAX_PARTS;
    if (!browser_offers_part(held, part)) continue;
    browser_choose_part(held, part);
    return;
  }
}

static void set_aim(browser *held, double degrees) {
  held->aim = SDL_clamp(degrees, -BROWSER_STEEPEST, BROWSER_STEEPEST);
}

static int direction(SDL_Scancode key, SDL_Scancode less, SDL_Scancode more) {
  return (key == more) - (key == less);
}

bool browser_panel_press(browser *held, SDL_Scancode key) {
  const int page = 10, aim_step = 10;
  int scenes = direction(key, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN) +
               page * direction(key, SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEDOWN);
  int poses = direction(key, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
  int aim = direction(key, SDL_SCANCODE_W, SDL_SCANCODE_S);
  if (scenes) {
    browser_choose_scene(held, held->scene + scenes);
  } else if (poses) {
    browser_step(held, poses);
  } else if (aim) {
    set_aim(held, held->aim + aim * aim_step);
  } else if (key == SDL_SCANCODE_SPACE || key == PAUSE_KEY) {
    browser_toggle_playing(held);
  } else if (key == SDL_SCANCODE_L) {
    held->looping = !held->looping;
  } else if (key == SDL_SCANCODE_TAB) {
    choose_next_part(held);
  } else {
    return false;
  }
  return true;
}

void browser_panel_list_keys(column *rows) {
  column_heading(rows, "KEYS");
  column_key(rows, "Tab", "next part");
  column_key(rows, "\u2191 \u2193", "scene");
  column_key(rows, "PgUp PgDn", "ten scenes");
  column_key(rows, "Drag", "orbit");
  column_key(rows, "Wheel", "zoom");
  column_key(rows, "Esc", "back to the rules");
}

// ---- The list ----------------------------------------------------------------------------------

// Returns its height.
static int draw_parts(ui *tools, SDL_Rect area, browser *held) {
  int unscrolled = 0;
  column rows = column_begin(tools, area, &unscrolled);
  SDL_Rect bar = inset(column_row(&rows), 0, 1);
  for (int part = 0; part_of(held, part); part++) {
    const char *name = part_of(held, part)->name;
    if (!browser_offers_part(held, part)) continue;
    if (ui_width(tools, name) + tools->em > bar.w) bar = inset(column_row(&rows), 0, 1);
    if (ui_next_button(tools, &bar, "", name, part == held->part)) browser_choose_part(held, part);
  }
  SDL_Rect titles = column_heading(&rows, "SCENES");
  ui_text(tools, cut_right(&titles, 3 * tools->em), UI_RIGHT, ui_dim, "fps");
  ui_text(tools, titles, UI_RIGHT, ui_dim, "poses");
  int height = rows.height;
  column_end(&rows);
  return height;
}

static void list_scene(column *rows, browser *held, int number, const md25_scene *scene) {
  ui *tools = rows->ui;
  SDL_Rect row = column_row(rows), whole = inset(row, -tools->em / 4, 0);
  if (number == held->scene || ui_hovered(tools, whole)) {
    ui_fill(tools, whole, number == held->scene ? ui_colour_of(scene->name) : ui_raised);
  }
  SDL_Color quiet = number == held->scene ? ui_plain : ui_dim;
  SDL_Rect margin = cut_left(&row, 3 * tools->em);
  if (number != BROWSER_ALL_POSES) ui_text(tools, margin, UI_LEFT, quiet, "%d", number);
  ui_text(tools, cut_right(&row, 3 * tools->em), UI_RIGHT, quiet, "%.3g", scene->fps);
  ui_text(tools, cut_right(&row, 7 * tools->em), UI_RIGHT, quiet,
          scene->count > 1 ? "%d\u2013%d" : "%d", scene->first, scene->first + scene->count - 1);
  ui_text(tools, row, UI_LEFT, ui_plain, "%s", scene->name);
  if (ui_pressed(tools, whole)) browser_choose_scene(held, number);
}

void browser_panel_draw_list(browser_panel *self, ui *tools, SDL_Rect area, browser *held) {
  cut_top(&area, draw_parts(tools, area, held));
  if (self->revealed != browser_scene(held)) {
    self->revealed = browser_scene(held);
    int top = (held->scene - BROWSER_ALL_POSES) * tools->row, margin = 2 * tools->row;
    self->scroll = SDL_max(SDL_min(self->scroll, top), top + margin - area.h);
  }
  column rows = column_begin(tools, area, &self->scroll);
  for (int i = BROWSER_ALL_POSES; browser_scene_at(held, i); i++) {
    list_scene(&rows, held, i, browser_scene_at(held, i));
  }
  column_end(&rows);
}

// ---- The facts ---------------------------------------------------------------------------------

static void list_fact(column *rows, const char *name, double value) {
  SDL_Rect row = column_row(rows);
  ui_text(rows->ui, row, UI_LEFT, ui_dim, "%s", name);
  ui_text(rows->ui, row, UI_RIGHT, ui_plain, "%g", value);
}

static void list_blend(column *rows, const md25_part *part) {
  ui *tools = rows->ui;
  for (const md25_weight *blend = part->weights; blend < part->weights + part->weight_count;
       blend++) {
    SDL_Rect row = column_row(rows);
    ui_text(tools, cut_left(&row, 3 * tools->em), UI_LEFT, ui_accent, "%d", blend->pose);
    ui_text(tools, cut_right(&row, 3 * tools->em), UI_RIGHT, ui_dim, "%.2f", blend->weight);
    ui_text(tools, row, UI_LEFT, ui_plain, "%.23s", part->mesh->poses[blend->pose].name);
  }
}

void browser_panel_list_facts(column *rows, const browser *held, const md25_pose *pose) {
  enum { BLEND_ROWS = 4 }; // two poses in each of two aim rows
  const md25_scene *scene = browser_scene(held);
  const md25_part_info *info = part_of(held, held->part);
  ui_text(rows->ui, column_heading(rows, "SCENE"), UI_RIGHT, ui_plain, "%s", scene->name);
  list_fact(rows, "first", scene->first);
  list_fact(rows, "count", scene->count);
  list_fact(rows, "fps", scene->fps);
  list_fact(rows, "loop", scene->loop);
  list_fact(rows, "aim rows", scene->rows);
  list_fact(rows, "whole body", scene->whole);
  if (info->sidecar && scene->line) {
    list_fact(rows, "line", scene->line);
    ui_text(rows->ui, column_row(rows), UI_RIGHT, ui_dim, "%s", path_file_name(info->sidecar));
  }

  ui_text(rows->ui, column_heading(rows, "POSES"), UI_RIGHT, ui_dim, "%d in the model",
          info->mesh->pose_count);
  int end = rows->height + BLEND_ROWS * rows->ui->row;
  for (int i = 0; i < pose->part_count; i++) {
    if (pose->parts[i].index == held->part) list_blend(rows, &pose->parts[i]);
  }
  rows->height = SDL_max(rows->height, end);
}

// ---- The strip ---------------------------------------------------------------------------------

static void draw_aim(ui *tools, SDL_Rect bar, browser *held) {
  SDL_Rect track = cut_right(&bar, SDL_min(14 * tools->em, bar.w / 2));
  if (ui_held(tools, track)) {
    double share = (double)(tools->mouse.at.x - track.x) / track.w;
    set_aim(held, round((2 * share - 1) * BROWSER_STEEPEST));
  }
  ui_fill(tools, track, ui_well);
  int reach = (int)(held->aim / BROWSER_STEEPEST * track.w / 2), middle = track.x + track.w / 2;
  ui_fill(tools, (SDL_Rect){middle + SDL_min(reach, 0), track.y, abs(reach) + 1, track.h},
          ui_raised);
  ui_text(tools, track, UI_CENTRE, ui_plain, "aim %.0f\u00B0", held->aim);
  char keys[32];
  snprintf(keys, sizeof keys, "%s ", bindings_key_name(SDL_SCANCODE_W));
  ui_text(tools, inset(bar, tools->em / 2, 0), UI_RIGHT, ui_accent, "%s%s", keys,
          bindings_key_name(SDL_SCANCODE_S));
}

static void draw_buttons(ui *tools, SDL_Rect bar, browser *held) {
  if (ui_next_button(tools, &bar, "Space", "Play", held->playing)) browser_toggle_playing(held);
  if (ui_next_button(tools, &bar, "\u2190", "Back", false)) browser_step(held, -1);
  if (ui_next_button(tools, &bar, "\u2192", "Step", false)) browser_step(held, 1);
  if (ui_next_button(tools, &bar, bindings_key_name(SDL_SCANCODE_L), "Loop", held->looping)) {
    held->looping = !held->looping;
  }
  draw_aim(tools, bar, held);
}

// Where cells are too narrow for their names, one stands for several poses.
static void draw_cells(ui *tools, SDL_Rect strip, const browser *held) {
  const md25_scene *scene = browser_scene(held);
  const md25_mesh *mesh = part_of(held, held->part)->mesh;
  double width = (double)strip.w / scene->count;
  int stride = width >= 4 * tools->em ? 1 : (int)ceil(7 * tools->em / width);
  for (int i = 0; i < scene->count; i += stride) {
    int left = (int)(i * width), right = (int)(SDL_min(i + stride, scene->count) * width);
    SDL_Rect cell = {strip.x + left, strip.y, right - left - 1, strip.h};
    bool current = held->position >= i && held->position < i + stride;
    ui_fill(tools, cell, current ? ui_colour_of(scene->name) : ui_well);
    cell = inset(cell, 2, tools->em / 4);
    int pose = browser_pose_at(held, i);
    ui_text(tools, cut_top(&cell, tools->row), UI_CENTRE, ui_accent, "%d", pose);
    if (pose >= mesh->pose_count) continue;
    ui_text(tools, cell, UI_CENTRE, current ? ui_plain : ui_dim, "%.23s", mesh->poses[pose].name);
  }
}

int browser_panel_strip_height(const ui *sizes) {
  return 3 * sizes->row + 2 * sizes->em;
}

// A click picks a whole pose, and a drag goes smoothly between them.
void browser_panel_draw_strip(ui *tools, SDL_Rect area, browser *held) {
  ui_fill(tools, area, ui_surface);
  area = inset(area, tools->em * 3 / 4, tools->em / 2);
  draw_buttons(tools, cut_top(&area, tools->row), held);
  cut_top(&area, tools->em / 2);
  double width = (double)area.w / browser_scene(held)->count;
  if (ui_held(tools, area)) {
    double position = (tools->mouse.at.x - area.x) / width;
    browser_scrub(held, tools->mouse.dragged ? position : floor(position));
  }
  draw_cells(tools, area, held);
  int x = area.x + (int)(held->position * width);
  ui_fill(tools, (SDL_Rect){x, area.y, SDL_max(tools->em / 6, 1), area.h}, ui_plain);
}
