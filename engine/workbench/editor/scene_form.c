// The scene editor's form: the chosen scene's name, rate, loop, speed and cues, or the attachment.
#include "workbench/editor/editor_view.h"

#include "base/memory.h"
#include "plugins/files/src/path.h"
#include "workbench/attachment_tool.h"

#include <math.h>
#include <stdlib.h>

enum { FASTEST_FPS = 60, FASTEST_SPEED = 500, NAMES_IN_A_ROW = 4 };

// ---- Pieces ------------------------------------------------------------------------------------

// Returns the room beside the label.
static SDL_Rect labelled_row(column *rows, const char *label) {
  SDL_Rect row = inset(column_row(rows), 0, 1);
  ui_text(rows->ui, cut_left(&row, 4 * rows->ui->em), UI_LEFT, ui_dim, "%s", label);
  return row;
}

static bool right_button(ui *gui, SDL_Rect *row, int ems, const char *label, bool lit) {
  SDL_Rect area = cut_right(row, ems * gui->em);
  cut_right(row, gui->em / 3);
  return ui_button(gui, area, "", label, lit);
}

static void draw_slider(ui *gui, SDL_Rect track, double share) {
  SDL_Rect filled = track;
  filled.w = (int)(fmin(share, 1) * track.w);
  ui_fill(gui, track, ui_well);
  ui_fill(gui, filled, ui_raised);
  ui_fill(gui, cut_right(&filled, 2 * ui_seam(gui)), ui_accent);
}

// How far along a slider the mouse is, from 0 to 1.
static float share_at_mouse(const ui *gui, SDL_Rect track) {
  return (float)SDL_clamp(gui->mouse.at.x - track.x, 0, track.w) / (float)track.w;
}

// A grid of names. Returns the one that was clicked, or NULL.
static const char *list_names(column *rows, const name_list *names, int most, const char *sign) {
  ui *gui = rows->ui;
  const char *clicked = NULL;
  SDL_Rect row = {0};
  for (int i = 0; i < SDL_min(names->count, most); i++) {
    int place = i % NAMES_IN_A_ROW;
    if (place == 0) row = inset(column_row(rows), -1, 0);
    SDL_Rect cell = inset(cut_left(&row, row.w / (NAMES_IN_A_ROW - place)), 1, 1);
    if (ui_button(gui, cell, sign, names->names[i], false)) clicked = names->names[i];
  }
  return clicked;
}

static void draw_field(editor_view *view, ui *gui, SDL_Rect area, name_kind kind,
                       const char *name) {
  if (text_field_draw(view->typing == kind ? &view->field : NULL, gui, area, name))
    editor_view_begin_typing(view, kind);
}

// ---- The scene ---------------------------------------------------------------------------------

static void list_title(column *rows, scene_editor *editor) {
  SDL_Rect row = inset(column_heading(rows, "SCENE"), 0, 1);
  bool deleted = right_button(rows->ui, &row, 5, "Delete", false);
  bool copied = right_button(rows->ui, &row, 7, "Add variant", false);
  ui_text(rows->ui, row, UI_LEFT, ui_plain, "%d", editor->scenes.scene);
  if (deleted) editor_apply(editor, (scene_edit){.kind = EDIT_DELETE});
  if (copied) editor_apply(editor, (scene_edit){.kind = EDIT_VARIANT});
}

static void list_name(column *rows, editor_view *view) {
  draw_field(view, rows->ui, labelled_row(rows, "Name"), NAME_OF_SCENE,
             browser_scene(&view->editor.scenes)->name);
  name_list names = editor_names_for_scene(&view->editor, &view->offered.scenes);
  int end = rows->height + 2 * rows->ui->row; // so that what follows seldom moves
  const char *clicked = list_names(rows, &names, names.count, "");
  rows->height = SDL_max(rows->height, end);
  if (clicked) editor_view_name(view, NAME_OF_SCENE, clicked);
  free(names.names);
}

static void list_rate(column *rows, scene_editor *editor) {
  ui *gui = rows->ui;
  md25_scene scene = *browser_scene(&editor->scenes);
  SDL_Rect track = labelled_row(rows, "Rate");
  bool flipped = right_button(gui, &track, 6, scene.loop ? "Loops" : "Plays once", scene.loop);
  draw_slider(gui, track, scene.fps / FASTEST_FPS);
  ui_text(gui, track, UI_CENTRE, ui_plain, "%g fps", scene.fps);
  if (flipped) editor_apply(editor, (scene_edit){EDIT_LOOP, .loop = !scene.loop});
  if (!ui_held(gui, track)) return;
  float fps = roundf(share_at_mouse(gui, track) * FASTEST_FPS);
  editor_drag(editor, (scene_edit){EDIT_RATE, .fps = fmaxf(fps, 1)});
  editor->scenes.playing = true;
}

static void list_seam(column *rows, editor_view *view) {
  ui *gui = rows->ui;
  browser *scenes = &view->editor.scenes;
  const md25_scene *scene = browser_scene(scenes);
  int lead_in = scene->loop ? scene->lead_in : 0;
  loop_seam seam = motion_seam(&view->editor.moves, scene->first + (scene->reversed ? 0 : lead_in),
                               scene->count - lead_in);
  SDL_Rect row = labelled_row(rows, "Seam");
  if (right_button(gui, &row, 4, "Show", view->shows_seam)) {
    view->shows_seam = !view->shows_seam;
    browser_scrub(scenes, scene->count - 1);
    scenes->playing = !view->shows_seam;
  }
  SDL_Color colour = !scene->loop ? ui_dim : seam.kind <= SEAM_SMOOTH ? ui_good : ui_bad;
  static const char *const words[] = {[SEAM_STILL] = "nothing moves",
                                      [SEAM_SMOOTH] = "smooth",
                                      [SEAM_REPEATS] = "the last pose repeats the first",
                                      [SEAM_JUMPS] = "jumps"};
  if (seam.kind == SEAM_JUMPS && seam.usual_step > 0) {
    ui_text(gui, row, UI_LEFT, colour, "jumps %.1f times a usual step",
            seam.jump / seam.usual_step);
  } else {
    ui_text(gui, row, UI_LEFT, colour, "%s", words[seam.kind]);
  }
}

// The slider goes by the square root, to leave room for slow walks.
static void list_speed(column *rows, editor_view *view) {
  ui *gui = rows->ui;
  scene_editor *editor = &view->editor;
  double speed = browser_scene(&editor->scenes)->speed;
  SDL_Rect track = labelled_row(rows, "Speed");
  if (right_button(gui, &track, 4, "Floor", speed != 0 && !view->floor_is_still) && speed != 0)
    view->floor_is_still = !view->floor_is_still;
  draw_slider(gui, track, sqrt(fabs(speed) / FASTEST_SPEED));
  if (speed == 0) ui_text(gui, track, UI_CENTRE, ui_dim, "none; drag to set one");
  if (speed != 0) ui_text(gui, track, UI_CENTRE, ui_plain, "%.4g units a second", speed);
  if (!ui_held(gui, track)) return;
  double share = share_at_mouse(gui, track);
  editor_drag(editor, (scene_edit){EDIT_SPEED, .speed = round(share * share * FASTEST_SPEED)});
  editor->scenes.playing = true;
}

static void list_measurement(column *rows, scene_editor *editor) {
  ui *gui = rows->ui;
  const stride *walk = editor_stride(editor);
  SDL_Rect row = labelled_row(rows, "Feet");
  if (walk->speed == 0) {
    ui_text(gui, row, UI_LEFT, ui_dim, "no walk was measured");
    return;
  }
  char speed[32], steps[32];
  snprintf(speed, sizeof speed, "Take speed %g", walk->speed);
  snprintf(steps, sizeof steps, "Take %d footstep%s", walk->footstep_count,
           walk->footstep_count == 1 ? "" : "s");
  if (walk->footstep_count > 0 && right_button(gui, &row, 10, steps, false))
    editor_take_footsteps(editor);
  if (ui_button(gui, row, "", speed, false))
    editor_apply(editor, (scene_edit){EDIT_SPEED, .speed = walk->speed});
}

// ---- Cues --------------------------------------------------------------------------------------

static void list_new_cues(column *rows, editor_view *view) {
  browser *scenes = &view->editor.scenes;
  int pose = (int)scenes->position;
  ui_text(rows->ui, column_heading(rows, "CUES"), UI_RIGHT, ui_dim, "add one at the playhead");
  const char *clicked = list_names(rows, &view->offered.cues, 2 * NAMES_IN_A_ROW, "+");
  if (!clicked) return;
  editor_apply(&view->editor, (scene_edit){EDIT_ADD_CUE, .name = clicked, .pose = pose});
  browser_scrub(scenes, pose);
}

static void list_chosen_cue(column *rows, editor_view *view) {
  scene_editor *editor = &view->editor;
  if (editor->cue < 0) return;
  column_gap(rows);
  SDL_Rect row = labelled_row(rows, "Cue");
  bool deleted = right_button(rows->ui, &row, 5, "Delete", false);
  draw_field(view, rows->ui, row, NAME_OF_CUE, editor_scene(editor)->cues[editor->cue].name);
  const char *clicked = list_names(rows, &view->offered.cues, 2 * NAMES_IN_A_ROW, "");
  if (clicked) editor_view_name(view, NAME_OF_CUE, clicked);
  if (deleted) editor_apply(editor, (scene_edit){EDIT_DELETE_CUE, .cue = editor->cue});
}

// ---- The rest ----------------------------------------------------------------------------------

static void list_attachment(const panel *self, column *rows) {
  editor_view *view = self->state;
  placed_attachment placed = attachment_history_now(&view->attachment);
  SDL_Rect title = inset(column_heading(rows, "ATTACHMENT"), 0, 1);
  if (right_button(rows->ui, &title, 4, "Done", false)) view->placing = false;
  if (view->attachment.done > 0)
    draw_field(view, rows->ui, labelled_row(rows, "Name"), NAME_OF_ATTACHMENT, placed.name);
  attachment_tool_list(&placed, rows, self->live);
}

static void list_advice(column *rows, const scene_editor *editor) {
  column_heading(rows, "SCENE");
  column_paragraph(rows, 0, 0, ui_plain,
                   editor->read_only ? "These scenes can only be looked at."
                                     : "Drag across the poses below to make a scene, or click one "
                                       "to change it.");
}

static void list_blend(column *rows, const md25_part *part) {
  ui *gui = rows->ui;
  for (int i = 0; i < part->weight_count; i++) {
    const md25_weight *blend = &part->weights[i];
    SDL_Rect row = column_row(rows);
    ui_text(gui, cut_left(&row, 4 * gui->em), UI_LEFT, ui_accent, "%d", blend->pose);
    ui_text(gui, cut_right(&row, 3 * gui->em), UI_RIGHT, ui_dim, "%.2f", blend->weight);
    ui_text(gui, row, UI_LEFT, ui_plain, "%.23s", part->mesh->poses[blend->pose].name);
  }
}

static void list_facts(column *rows, const editor_view *view) {
  const browser *scenes = &view->editor.scenes;
  const md25_scene *scene = browser_scene(scenes);
  SDL_Rect title = column_heading(rows, "POSES");
  if (scene->sidecar)
    ui_text(rows->ui, title, UI_RIGHT, ui_dim, "%s:%d", path_file_name(scene->sidecar),
            scene->line);
  char aim[32] = "";
  if (scene->rows > 1) snprintf(aim, sizeof aim, ", %d aim rows", scene->rows);
  ui_text(rows->ui, column_row(rows), UI_LEFT, ui_plain, "%d from %d%s%s%s", scene->count,
          scene->first, aim, scene->whole ? ", whole body" : "",
          scene->reversed ? ", reversed" : "");
  int end = rows->height + (scene->rows > 1 ? 4 : 2) * rows->ui->row; // two poses in each aim row
  for (int i = 0; i < view->shown.pose.part_count; i++) {
    if (view->shown.pose.parts[i].index == scenes->part)
      list_blend(rows, &view->shown.pose.parts[i]);
  }
  rows->height = SDL_max(rows->height, end);
}

void scene_form_list(const panel *self, column *rows) {
  editor_view *view = self->state;
  scene_editor *editor = &view->editor;
  if (editor_scene(editor) && !view->placing) list_title(rows, editor);
  if (view->placing) {
    list_attachment(self, rows);
  } else if (editor_scene(editor)) {
    list_name(rows, view);
    column_gap(rows);
    list_rate(rows, editor);
    list_seam(rows, view);
    list_measurement(rows, editor);
    list_speed(rows, view);
    list_new_cues(rows, view);
    list_chosen_cue(rows, view);
  } else {
    list_advice(rows, editor);
  }
  list_facts(rows, view);
}
