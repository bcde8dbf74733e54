// What each part plays on the tick that is shown and why, the rules' state, and under those a
// console of the latest cues, prints and messages.
#include "workbench/panels/panel.h"

#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// ---- Parts -------------------------------------------------------------------------------------

typedef struct slot_cells {
  SDL_Rect scene, weight, rule, line;
} slot_cells;

static slot_cells cells_of(SDL_Rect row, int em) {
  slot_cells cells = {.line = cut_right(&row, 2 * em + em / 2)};
  cells.rule = cut_right(&row, 11 * em);
  cut_right(&row, em * 3 / 4);
  cells.weight = cut_right(&row, 3 * em);
  cells.scene = row;
  return cells;
}

// A scene's line is shown only if it is in `sidecar`, which the title names.
static void list_slot(column *rows, const md25_part_report *report, int index,
                      const char *sidecar) {
  static const char *const fields[MD25_SLOTS] = {"frame", "frame2", "frame3", "frame4"};
  static const SDL_Color faint = {70, 78, 92, 255};
  const md25_slot_report *slot = &report->slots[index];
  ui *gui = rows->ui;
  slot_cells cells = cells_of(column_row(rows), gui->em);
  SDL_Rect bar = inset(cells.scene, 0, 1);
  bar.w += cells.weight.w;
  ui_fill(gui, bar, ui_well);
  cut_left(&cells.scene, gui->em / 4);
  if (!slot->scene || (slot->weight == 0 && index > 0)) {
    ui_text(gui, cells.scene, UI_LEFT, faint, "%s", fields[index]);
    return;
  }

  bar.w = (int)(bar.w * SDL_clamp(slot->weight, 0, 1));
  ui_fill(gui, bar, ui_colour_of(slot->scene->name));
  cut_right(&cells.weight, gui->em / 4);
  ui_text(gui, cells.scene, UI_LEFT, ui_plain, "%s", slot->scene->name);
  ui_text(gui, cells.weight, UI_RIGHT, ui_plain, "%.2f", slot->weight);
  if (slot->scene->sidecar && slot->scene->sidecar == sidecar)
    ui_text(gui, cells.line, UI_RIGHT, ui_dim, ":%d", slot->scene->line);
  if (!slot->file) return;

  // A long file name is shortened, so that its line number shows.
  char number[16];
  snprintf(number, sizeof number, ":%d", slot->line);
  const char *file = path_file_name(slot->file);
  int room = cells.rule.w - ui_width(gui, number), wanted = ui_width(gui, file);
  ui_text(gui, cut_left(&cells.rule, SDL_min(wanted, room)), UI_LEFT, ui_accent, "%s", file);
  ui_text(gui, cells.rule, UI_LEFT, ui_accent, "%s", number);
}

static int heaviest_first(const void *first, const void *second) {
  const md25_weight *a = first, *b = second;
  return a->weight == b->weight ? a->pose - b->pose : a->weight < b->weight ? 1 : -1;
}

static int by_pose(const void *first, const void *second) {
  return ((const md25_weight *)first)->pose - ((const md25_weight *)second)->pose;
}

// The heaviest, in order of pose and always in as many rows, so that the list does not jump.
static void list_poses(column *rows, const md25_part *part) {
  enum { ROWS = 2, ACROSS = 2 };
  ui *gui = rows->ui;
  md25_weight blend[MD25_MAX_WEIGHTS];
  int count = part ? part->weight_count : 0;
  if (part) memcpy(blend, part->weights, sizeof blend);
  qsort(blend, (size_t)count, sizeof *blend, heaviest_first);
  count = SDL_min(count, ROWS * ACROSS);
  qsort(blend, (size_t)count, sizeof *blend, by_pose);
  for (int first = 0; first < ROWS * ACROSS; first += ACROSS) {
    SDL_Rect row = column_row(rows);
    int gap = 2 * gui->em, width = (row.w - gap) / ACROSS;
    for (int i = first; i < first + ACROSS && i < count; i++) {
      SDL_Rect cell = cut_left(&row, width);
      cut_left(&row, gap);
      ui_text(gui, cut_left(&cell, gui->em * 11 / 4), UI_LEFT, ui_plain, "%d", blend[i].pose);
      ui_text(gui, cut_right(&cell, gui->em * 5 / 2), UI_RIGHT, ui_dim, "%.2f", blend[i].weight);
      ui_text(gui, cell, UI_LEFT, ui_dim, "%.23s", part->mesh->poses[blend[i].pose].name);
    }
  }
}

static const md25_part *find_posed(const history_tick *shown, int part) {
  for (int i = 0; i < shown->own.count; i++) {
    if (shown->own.parts[i].index == part) return &shown->own.parts[i];
  }
  return NULL;
}

static void list_progress(column *rows, const md25_part_report *report) {
  const md25_slot_report *slot = report->slots;
  SDL_Rect row = column_row(rows);
  if (!slot->scene || !report->skin) return; // a server sends no rate
  ui_text(rows->ui, row, UI_LEFT, ui_dim, "%d pose%s at %g fps, rate %.2f", slot->scene->count,
          slot->scene->count == 1 ? "" : "s", slot->scene->fps, slot->rate);
  if (slot->scene->rows > 1) ui_text(rows->ui, row, UI_RIGHT, ui_dim, "aim %.0f", report->aim);
}

static void list_leader(column *rows, const md25_part_info *info, const history_tick *shown,
                        int part) {
  const md25_part_report *report = &shown->reports[part];
  ui *gui = rows->ui;
  if (part > 0 && shown->reports[part - 1].leader != part - 1) column_gap(rows);
  SDL_Rect title = column_row(rows);
  ui_text(gui, cut_left(&title, 7 * gui->em), UI_LEFT, ui_plain, "%s", info->name);
  const md25_scene *first = report->slots[0].scene;
  const char *sidecar = first && first->sidecar ? first->sidecar : info->sidecar;
  ui_text(gui, title, UI_RIGHT, ui_dim, "%s", sidecar ? path_file_name(sidecar) : "no sidecar");
  for (int i = 0; i < MD25_SLOTS; i++) list_slot(rows, report, i, sidecar);
  list_progress(rows, report);
  list_poses(rows, find_posed(shown, part));
  column_gap(rows);
}

// For a part that is hidden, or that follows another.
static void list_briefly(column *rows, const md25_api *api, const history_tick *shown, int part) {
  ui *gui = rows->ui;
  const md25_part_report *report = &shown->reports[part];
  const md25_part *posed = find_posed(shown, part);
  SDL_Rect row = column_row(rows);
  ui_text(gui, cut_left(&row, 7 * gui->em), UI_LEFT, ui_plain, "%s",
          api->character_part(shown->character, part)->name);
  if (!posed) {
    ui_text(gui, row, UI_LEFT, ui_dim, "%s", report->hidden ? "hidden" : "not in this view");
    return;
  }
  ui_text(gui, cut_left(&row, 8 * gui->em), UI_LEFT, ui_dim, "follows %s",
          api->character_part(shown->character, report->leader)->name);
  ui_text(gui, row, UI_RIGHT, ui_dim, "%s", path_file_name(posed->mesh->path));
}

static void list_state(column *rows, const char *state) {
  if (*state) column_heading(rows, "STATE");
  while (*state) {
    size_t length = strcspn(state, "\n");
    char *line = text_slice(state, length);
    column_paragraph(rows, 0, 0, ui_plain, line);
    free(line);
    state += length + (state[length] != '\0');
  }
}

static void list_part(column *rows, const md25_api *api, const history_tick *shown, int part) {
  if (shown->reports[part].leader == part && history_tick_shows(shown, part)) {
    list_leader(rows, api->character_part(shown->character, part), shown, part);
  } else {
    list_briefly(rows, api, shown, part);
  }
}

static void list_selected(column *rows, const md25_api *api, const history_tick *shown,
                          const selection *selected) {
  for (int part = 0; part < shown->part_count; part++) {
    const md25_part_info *info = api->character_part(shown->character, part);
    if (strcmp(info->name, selected->part) != 0) continue;
    ui_text(rows->ui, column_heading(rows, "SELECTED"), UI_RIGHT, ui_accent, "triangle %d",
            selected->triangle);
    list_leader(rows, info, shown, part);
  }
}

static void list_parts(column *rows, const md25_api *api, const history_tick *shown,
                       md25_view view) {
  SDL_Rect heading = column_heading(rows, "PARTS");
  slot_cells titles = cells_of(heading, rows->ui->em);
  ui_text(rows->ui, titles.rule, UI_LEFT, ui_dim, "chosen at");
  ui_text(rows->ui, heading, UI_RIGHT, ui_dim, "sidecar");
  for (int part = 0; part < shown->part_count; part++) {
    if (api->character_part(shown->character, part)->in_view[view])
      list_part(rows, api, shown, part);
  }
  list_state(rows, shown->state);
  for (int part = 0, listed = 0; part < shown->part_count; part++) {
    if (api->character_part(shown->character, part)->in_view[view]) continue;
    if (listed++ == 0)
      column_heading(rows, view == MD25_FIRST_PERSON ? "THIRD PERSON" : "FIRST PERSON");
    list_part(rows, api, shown, part);
  }
}

static void list(const panel *self, column *rows) {
  const session *run = &self->live->current->session;
  const history_tick *shown = live_session_shown_tick(self->live);
  if (!shown) return;
  list_selected(rows, run->api, shown, self->selected);
  list_parts(rows, run->api, shown, run->view);
}

// ---- The console -------------------------------------------------------------------------------

static bool is_listed(const mark *happened, double time) {
  return happened->kind != MARK_EVENT && happened->time <= time;
}

static void list_mark(column *rows, const mark *happened, int repeats) {
  ui *gui = rows->ui;
  int margin = 4 * gui->em;
  column beside = *rows;
  SDL_Rect row = column_row(&beside);
  ui_text(gui, row, UI_LEFT, ui_dim, "%.2f", happened->time);
  if (repeats > 1) ui_text(gui, row, UI_RIGHT, ui_dim, "\u00D7%d", repeats);
  column_paragraph(rows, margin, repeats > 1 ? margin : 0, mark_colour(happened->kind),
                   happened->text);
}

// Repeats of a mark share one row, so that footstep cues do not push a print out of sight.
static void draw_console(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  const history *past = &self->live->current->history;
  double time = self->live->clock;
  int unscrolled = 0;
  column rows = column_begin(gui, area, &unscrolled);
  ui_text(gui, column_heading(&rows, "CUES AND PRINTS"), UI_RIGHT, ui_dim, "latest first");
  for (int i = past->mark_count - 1; i >= 0 && rows.height + gui->row * 3 / 2 <= area.h;) {
    const mark *latest = &past->marks[i--];
    if (!is_listed(latest, time)) continue;
    int repeats = 1;
    for (; i >= 0; i--) {
      if (!is_listed(&past->marks[i], time)) continue;
      if (strcmp(past->marks[i].text, latest->text) != 0) break;
      repeats++;
    }
    list_mark(&rows, latest, repeats);
  }
  rows.height = 0; // what does not fit is on the timeline, so it does not scroll
  column_end(&rows);
}

static int console_height(const panel *self, int room) {
  return SDL_max(room / 5, 4 * self->ui->row);
}

const panel_type inspector_panel = {
    .sections = {{DOCK_RIGHT, .list = list},
                 {DOCK_RIGHT, .draw = draw_console, .height = console_height}},
};
