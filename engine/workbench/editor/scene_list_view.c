// The scene editor's list of parts and scenes.
#include "workbench/editor/editor_view.h"

// Returns its height.
static int draw_parts(ui *gui, SDL_Rect area, scene_editor *editor) {
  const browser *scenes = &editor->scenes;
  const md25_part_info *info = NULL;
  int unscrolled = 0;
  column rows = column_begin(gui, area, &unscrolled);
  SDL_Rect bar = inset(column_row(&rows), 0, 1);
  for (int part = 0; (info = scenes->owner->api->character_part(scenes->character, part)); part++) {
    if (!browser_offers_part(scenes, part)) continue;
    const char *star = editor_part_is_unsaved(editor, part) ? "*" : "";
    if (ui_width(gui, info->name) + (*star ? 2 : 1) * gui->em > bar.w)
      bar = inset(column_row(&rows), 0, 1);
    if (ui_next_button(gui, &bar, star, info->name, part == scenes->part))
      editor_choose_part(editor, part);
  }
  SDL_Rect titles = column_heading(&rows, "SCENES");
  ui_text(gui, cut_right(&titles, 2 * gui->em), UI_RIGHT, ui_dim, "fps");
  ui_text(gui, titles, UI_RIGHT, ui_dim, "poses");
  int height = rows.height;
  column_end(&rows);
  return height;
}

static void list_scene(column *rows, scene_editor *editor, int number, const md25_scene *scene) {
  ui *gui = rows->ui;
  bool chosen = number == editor->scenes.scene;
  SDL_Rect row = column_row(rows), whole = inset(row, -gui->em / 4, 0);
  if (!SDL_HasIntersection(&whole, &gui->clip)) return;
  if (chosen || ui_hovered(gui, whole))
    ui_fill(gui, whole, chosen ? ui_colour_of(scene->name) : ui_raised);
  SDL_Color quiet = chosen ? ui_plain : ui_dim;
  char poses[32];
  snprintf(poses, sizeof poses, scene->count > 1 ? "%d\u2013%d" : "%d", scene->first,
           scene->first + scene->count - 1);
  if (number != BROWSER_ALL_POSES) {
    int width = (editor->lanes.scene_count > 100 ? 3 : 2) * gui->em;
    ui_text(gui, cut_left(&row, width), UI_LEFT, quiet, "%d", number);
  }
  ui_text(gui, cut_right(&row, 5 * gui->em / 2), UI_RIGHT, quiet, "%.3g", scene->fps);
  ui_text(gui, cut_right(&row, ui_width(gui, poses) + gui->em / 3), UI_RIGHT, quiet, "%s", poses);
  ui_text(gui, row, UI_LEFT, ui_plain, "%s", scene->name);
  if (!ui_pressed(gui, whole)) return;
  editor_choose_scene(editor, number);
  editor->scenes.playing = true;
}

void scene_list_view_draw(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  editor_view *view = self->state;
  const browser *scenes = &view->editor.scenes;
  cut_top(&area, draw_parts(gui, area, &view->editor));
  if (view->revealed[0] != scenes->scene) {
    view->revealed[0] = scenes->scene;
    int top = (scenes->scene - BROWSER_ALL_POSES) * gui->row, margin = 2 * gui->row;
    view->list_scroll = SDL_max(SDL_min(view->list_scroll, top), top + margin - area.h);
  }
  column rows = column_begin(gui, area, &view->list_scroll);
  for (int i = BROWSER_ALL_POSES; browser_scene_at(scenes, i); i++)
    list_scene(&rows, &view->editor, i, browser_scene_at(scenes, i));
  column_end(&rows);
}
