// The scene browser's keys, its list of parts and scenes, the facts of one scene, and a strip with
// a cell for each pose to scrub along.
#include "workbench/panels/panel.h"

#include "plugins/files/src/path.h"
#include "workbench/panels/browser.h"

#include <math.h>
#include <stdlib.h>

typedef struct browser_state {
  browser scenes;
  posed_actor shown;
  int scroll;                 // pixels, of the list
  const md25_scene *revealed; // the last that the list was scrolled to; only ever compared
} browser_state;

static browser *browser_of(const panel *self) {
  return &((browser_state *)self->state)->scenes;
}

static const md25_part_info *part_of(const browser *scenes, int part) {
  return scenes->owner->api->character_part(scenes->character, part);
}

// ---- Keys --------------------------------------------------------------------------------------

static void choose_next_part(browser *scenes) {
  for (int i = 1; i < MD25_MAX_PARTS; i++) {
    int part = (scenes->part + i) % MD25_MAX_PARTS;
    if (!browser_offers_part(scenes, part)) continue;
    browser_choose_part(scenes, part);
    return;
  }
}

static void set_aim(browser *scenes, double degrees) {
  scenes->aim = SDL_clamp(degrees, -BROWSER_STEEPEST, BROWSER_STEEPEST);
}

static int direction(SDL_Scancode key, SDL_Scancode less, SDL_Scancode more) {
  return (key == more) - (key == less);
}

static bool handle(const panel *self, const SDL_Event *event) {
  browser *scenes = browser_of(self);
  SDL_Scancode key = event_key(event);
  const int page = 10, aim_step = 10;
  int rows = direction(key, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN) +
             page * direction(key, SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEDOWN);
  int poses = direction(key, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
  int aim = direction(key, SDL_SCANCODE_W, SDL_SCANCODE_S);
  if (rows) {
    browser_choose_scene(scenes, scenes->scene + rows);
  } else if (poses) {
    browser_step(scenes, poses);
  } else if (aim) {
    set_aim(scenes, scenes->aim + aim * aim_step);
  } else if (key == SDL_SCANCODE_SPACE || key == PAUSE_KEY) {
    browser_toggle_playing(scenes);
  } else if (key == SDL_SCANCODE_L) {
    scenes->looping = !scenes->looping;
  } else if (key == SDL_SCANCODE_TAB) {
    choose_next_part(scenes);
  } else {
    return false;
  }
  return true;
}

static void list_keys(const panel *self, column *rows) {
  (void)self;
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
static int draw_parts(ui *gui, SDL_Rect area, browser *scenes) {
  int unscrolled = 0;
  column rows = column_begin(gui, area, &unscrolled);
  SDL_Rect bar = inset(column_row(&rows), 0, 1);
  for (int part = 0; part_of(scenes, part); part++) {
    const char *name = part_of(scenes, part)->name;
    if (!browser_offers_part(scenes, part)) continue;
    if (ui_width(gui, name) + gui->em > bar.w) bar = inset(column_row(&rows), 0, 1);
    if (ui_next_button(gui, &bar, "", name, part == scenes->part))
      browser_choose_part(scenes, part);
  }
  SDL_Rect titles = column_heading(&rows, "SCENES");
  ui_text(gui, cut_right(&titles, 3 * gui->em), UI_RIGHT, ui_dim, "fps");
  ui_text(gui, titles, UI_RIGHT, ui_dim, "poses");
  int height = rows.height;
  column_end(&rows);
  return height;
}

static void list_scene(column *rows, browser *scenes, int number, const md25_scene *scene) {
  ui *gui = rows->ui;
  SDL_Rect row = column_row(rows), whole = inset(row, -gui->em / 4, 0);
  if (number == scenes->scene || ui_hovered(gui, whole)) {
    ui_fill(gui, whole, number == scenes->scene ? ui_colour_of(scene->name) : ui_raised);
  }
  SDL_Color quiet = number == scenes->scene ? ui_plain : ui_dim;
  SDL_Rect margin = cut_left(&row, 3 * gui->em);
  if (number != BROWSER_ALL_POSES) ui_text(gui, margin, UI_LEFT, quiet, "%d", number);
  ui_text(gui, cut_right(&row, 3 * gui->em), UI_RIGHT, quiet, "%.3g", scene->fps);
  ui_text(gui, cut_right(&row, 7 * gui->em), UI_RIGHT, quiet,
          scene->count > 1 ? "%d\u2013%d" : "%d", scene->first, scene->first + scene->count - 1);
  ui_text(gui, row, UI_LEFT, ui_plain, "%s", scene->name);
  if (ui_pressed(gui, whole)) browser_choose_scene(scenes, number);
}

static void draw_list(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  browser_state *state = self->state;
  browser *scenes = &state->scenes;
  cut_top(&area, draw_parts(gui, area, scenes));
  if (state->revealed != browser_scene(scenes)) {
    state->revealed = browser_scene(scenes);
    int top = (scenes->scene - BROWSER_ALL_POSES) * gui->row, margin = 2 * gui->row;
    state->scroll = SDL_max(SDL_min(state->scroll, top), top + margin - area.h);
  }
  column rows = column_begin(gui, area, &state->scroll);
  for (int i = BROWSER_ALL_POSES; browser_scene_at(scenes, i); i++) {
    list_scene(&rows, scenes, i, browser_scene_at(scenes, i));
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
  ui *gui = rows->ui;
  for (const md25_weight *blend = part->weights; blend < part->weights + part->weight_count;
       blend++) {
    SDL_Rect row = column_row(rows);
    ui_text(gui, cut_left(&row, 3 * gui->em), UI_LEFT, ui_accent, "%d", blend->pose);
    ui_text(gui, cut_right(&row, 3 * gui->em), UI_RIGHT, ui_dim, "%.2f", blend->weight);
    ui_text(gui, row, UI_LEFT, ui_plain, "%.23s", part->mesh->poses[blend->pose].name);
  }
}

static void list_facts(const panel *self, column *rows) {
  enum { BLEND_ROWS = 4 }; // two poses in each of two aim rows
  const browser_state *state = self->state;
  const browser *scenes = &state->scenes;
  const md25_scene *scene = browser_scene(scenes);
  const md25_part_info *info = part_of(scenes, scenes->part);
  ui_text(rows->ui, column_heading(rows, "SCENE"), UI_RIGHT, ui_plain, "%s", scene->name);
  list_fact(rows, "first", scene->first);
  list_fact(rows, "count", scene->count);
  list_fact(rows, "fps", scene->fps);
  list_fact(rows, "loop", scene->loop);
  list_fact(rows, "aim rows", scene->rows);
  list_fact(rows, "whole body", scene->whole);
  if (scene->sidecar) {
    list_fact(rows, "line", scene->line);
    ui_text(rows->ui, column_row(rows), UI_RIGHT, ui_dim, "%s", path_file_name(scene->sidecar));
  }

  ui_text(rows->ui, column_heading(rows, "POSES"), UI_RIGHT, ui_dim, "%d in the model",
          info->mesh->pose_count);
  int end = rows->height + BLEND_ROWS * rows->ui->row;
  for (int i = 0; i < state->shown.pose.part_count; i++) {
    if (state->shown.pose.parts[i].index == scenes->part)
      list_blend(rows, &state->shown.pose.parts[i]);
  }
  rows->height = SDL_max(rows->height, end);
}

// ---- The strip ---------------------------------------------------------------------------------

static void draw_aim(ui *gui, SDL_Rect bar, browser *scenes) {
  SDL_Rect track = cut_right(&bar, SDL_min(14 * gui->em, bar.w / 2));
  if (ui_held(gui, track)) {
    double share = (double)(gui->mouse.at.x - track.x) / track.w;
    set_aim(scenes, round((2 * share - 1) * BROWSER_STEEPEST));
  }
  ui_fill(gui, track, ui_well);
  int extent = (int)(scenes->aim / BROWSER_STEEPEST * track.w / 2), middle = track.x + track.w / 2;
  ui_fill(gui, (SDL_Rect){middle + SDL_min(extent, 0), track.y, abs(extent) + 1, track.h},
          ui_raised);
  ui_text(gui, track, UI_CENTRE, ui_plain, "aim %.0f\u00B0", scenes->aim);
  char keys[32];
  snprintf(keys, sizeof keys, "%s ", key_name(SDL_SCANCODE_W));
  ui_text(gui, inset(bar, gui->em / 2, 0), UI_RIGHT, ui_accent, "%s%s", keys,
          key_name(SDL_SCANCODE_S));
}

static void draw_buttons(ui *gui, SDL_Rect bar, browser *scenes) {
  if (ui_next_button(gui, &bar, "Space", "Play", scenes->playing)) browser_toggle_playing(scenes);
  if (ui_next_button(gui, &bar, "\u2190", "Back", false)) browser_step(scenes, -1);
  if (ui_next_button(gui, &bar, "\u2192", "Step", false)) browser_step(scenes, 1);
  if (ui_next_button(gui, &bar, key_name(SDL_SCANCODE_L), "Loop", scenes->looping)) {
    scenes->looping = !scenes->looping;
  }
  draw_aim(gui, bar, scenes);
}

// Where cells are too narrow for their names, one stands for several poses.
static void draw_cells(ui *gui, SDL_Rect strip, const browser *scenes) {
  const md25_scene *scene = browser_scene(scenes);
  const md25_mesh *mesh = part_of(scenes, scenes->part)->mesh;
  double width = (double)strip.w / scene->count;
  int stride = width >= 4 * gui->em ? 1 : (int)ceil(7 * gui->em / width);
  for (int i = 0; i < scene->count; i += stride) {
    int left = (int)(i * width), right = (int)(SDL_min(i + stride, scene->count) * width);
    SDL_Rect cell = {strip.x + left, strip.y, right - left - 1, strip.h};
    bool current = scenes->position >= i && scenes->position < i + stride;
    ui_fill(gui, cell, current ? ui_colour_of(scene->name) : ui_well);
    cell = inset(cell, 2, gui->em / 4);
    int pose = browser_pose_at(scenes, i);
    ui_text(gui, cut_top(&cell, gui->row), UI_CENTRE, ui_accent, "%d", pose);
    if (pose >= mesh->pose_count) continue;
    ui_text(gui, cell, UI_CENTRE, current ? ui_plain : ui_dim, "%.23s", mesh->poses[pose].name);
  }
}

static int strip_height(const panel *self, int room) {
  (void)room;
  return 3 * self->ui->row + 2 * self->ui->em;
}

// A click picks a whole pose, and a drag goes smoothly between them.
static void draw_strip(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  browser *scenes = browser_of(self);
  ui_fill(gui, area, ui_surface);
  area = inset(area, gui->em * 3 / 4, gui->em / 2);
  draw_buttons(gui, cut_top(&area, gui->row), scenes);
  cut_top(&area, gui->em / 2);
  double width = (double)area.w / browser_scene(scenes)->count;
  if (ui_held(gui, area)) {
    double position = (gui->mouse.at.x - area.x) / width;
    browser_scrub(scenes, gui->mouse.dragged ? position : floor(position));
  }
  draw_cells(gui, area, scenes);
  int x = area.x + (int)(scenes->position * width);
  ui_fill(gui, (SDL_Rect){x, area.y, SDL_max(gui->em / 6, 1), area.h}, ui_plain);
}

// ---- The panel ---------------------------------------------------------------------------------

// The browser is set up only once, so that it keeps its place when it is opened again.
static bool load(const panel *self) {
  browser *scenes = browser_of(self);
  if (!scenes->owner) browser_init(scenes, self->live->files.owner);
  return browser_load(scenes, self->live->current->session.character);
}

static void unload(const panel *self) {
  browser_unload(browser_of(self));
}

static const posed_actor *preview(const panel *self, double seconds) {
  browser_state *state = self->state;
  browser_update(&state->scenes, seconds, &state->shown.pose);
  return &state->shown;
}

const panel_type browser_panel = {
    .state_size = sizeof(browser_state),
    .sections = {{DOCK_RIGHT, .draw = draw_list},
                 {DOCK_LEFT, .list = list_facts},
                 {DOCK_LEFT, .list = list_keys},
                 {DOCK_BOTTOM, .draw = draw_strip, .height = strip_height}},
    .open = load,
    .close = unload,
    .handle = handle,
    .preview = preview,
};
