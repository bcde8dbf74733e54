// Draws the scene editor's strip and the buttons above it, and passes the mouse to the strip.
#include "workbench/editor/editor_view.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const SDL_Color unused_tint = {255, 130, 120, 44}, chosen_tint = {255, 255, 255, 24},
                       curve_colour = {110, 170, 230, 255};

// ---- Buttons -----------------------------------------------------------------------------------

static void draw_aim(ui *gui, SDL_Rect track, browser *scenes) {
  if (ui_held(gui, track)) {
    double share = SDL_clamp((double)(gui->mouse.at.x - track.x) / track.w, 0, 1);
    scenes->aim = round((2 * share - 1) * BROWSER_STEEPEST);
  }
  ui_fill(gui, track, ui_well);
  int extent = (int)(scenes->aim / BROWSER_STEEPEST * track.w / 2), middle = track.x + track.w / 2;
  ui_fill(gui, (SDL_Rect){middle + SDL_min(extent, 0), track.y, abs(extent) + 1, track.h},
          ui_raised);
  ui_text(gui, track, UI_CENTRE, ui_plain, "aim %.0f\u00B0", scenes->aim);
}

// A button of fixed width, greyed when it can do nothing.
static bool draw_command(ui *gui, SDL_Rect *bar, const char *label, bool enabled, bool lit) {
  SDL_Rect area = cut_right(bar, 4 * gui->em);
  cut_right(bar, gui->em / 3);
  if (enabled) return ui_button(gui, area, "", label, lit);
  ui_fill(gui, area, ui_well);
  ui_text(gui, area, UI_CENTRE, ui_dim, "%s", label);
  return false;
}

static bool shows_cuts(const editor_view *view) {
  const browser *scenes = &view->editor.scenes;
  bool is_bare = !scenes->owner->api->character_part(scenes->character, scenes->part)->sidecar;
  return scenes->document && is_bare != view->cuts_flipped;
}

static void draw_buttons(ui *gui, SDL_Rect bar, editor_view *view) {
  scene_editor *editor = &view->editor;
  browser *scenes = &editor->scenes;
  bool unsaved = editor_has_unsaved(editor);
  if (draw_command(gui, &bar, "Save", unsaved, true)) editor_save(editor);
  if (draw_command(gui, &bar, "Redo", editor_view_can_step(view, 1), false))
    editor_view_step(view, 1);
  if (draw_command(gui, &bar, "Undo", editor_view_can_step(view, -1), false))
    editor_view_step(view, -1);

  if (ui_next_button(gui, &bar, "Space", "Play", scenes->playing)) browser_toggle_playing(scenes);
  if (ui_next_button(gui, &bar, "\u2190", "Back", false)) browser_step(scenes, -1);
  if (ui_next_button(gui, &bar, "\u2192", "Step", false)) browser_step(scenes, 1);
  if (ui_next_button(gui, &bar, key_name(SDL_SCANCODE_L), "Repeat", scenes->looping))
    scenes->looping = !scenes->looping;
  cut_left(&bar, gui->em);
  if (ui_next_button(gui, &bar, "", "Place an attachment", view->placing)) {
    view->placing = !view->placing;
    scenes->playing = !view->placing;
  }
  if (scenes->document && ui_next_button(gui, &bar, "", "Propose cuts", shows_cuts(view)))
    view->cuts_flipped = !view->cuts_flipped;
  if (shows_cuts(view) && ui_next_button(gui, &bar, "", "Accept all", false))
    editor_accept_cuts(editor);
  cut_left(&bar, gui->em);
  if (bar.w >= 8 * gui->em)
    draw_aim(gui, cut_left(&bar, SDL_min(bar.w - gui->em, 14 * gui->em)), scenes);
}

// ---- All of the poses --------------------------------------------------------------------------

// The least of 1, 2, 5, 10, 20 and so on poses that takes up some pixels.
static int round_count(const strip *place, int pixels) {
  double poses = pixels * place->shown / SDL_max(place->poses.w, 1);
  int tens = 1;
  while (5 * tens < poses) tens *= 10;
  return tens >= poses ? tens : 2 * tens >= poses ? 2 * tens : 5 * tens;
}

static int end_of_view(const strip *place) {
  return SDL_min((int)ceil(place->left + place->shown), place->pose_count);
}

static void draw_ruler(ui *gui, const strip *place) {
  int room = (place->pose_count > 999 ? 4 : 3) * gui->em, every = round_count(place, room);
  for (int pose = (int)place->left / every * every; pose < end_of_view(place); pose += every) {
    SDL_Rect cell = strip_span(place, place->ruler, (pose_range){pose, every});
    ui_fill(gui, cut_left(&cell, 1), ui_raised);
    bool fits = cell.x + room <= place->ruler.x + place->ruler.w; // half a number would mislead
    if (cell.h > 0 && fits) ui_text(gui, inset(cell, 2, 0), UI_LEFT, ui_dim, "%d", pose);
  }
}

static void draw_unused(ui *gui, const strip *place, const lanes *used) {
  SDL_Rect band = place->poses;
  band.h = place->lanes.y + place->lanes.h - band.y;
  for (int pose = (int)place->left, end = 0; pose < end_of_view(place); pose = end + 1) {
    for (end = pose; end < place->pose_count && !used->at_pose[end];) end++;
    if (end > pose)
      ui_fill(gui, strip_span(place, band, (pose_range){pose, end - pose}), unused_tint);
  }
}

// Each bar stands between two poses, and is as high as the greatest step that it covers. A root
// keeps a walk visible beside the jumps between scenes.
static void draw_curve(ui *gui, const strip *place, const motion *moves, SDL_Rect band) {
  int every = round_count(place, 3);
  for (int pose = (int)place->left / every * every;
       pose < end_of_view(place) && moves->longest_step > 0; pose += every) {
    float step = 0;
    for (int i = pose; i < SDL_min(pose + every, moves->pose_count); i++)
      step = fmaxf(step, moves->steps[i]);
    int height = (int)(sqrtf(step / moves->longest_step) * (float)band.h);
    int x = strip_x(place, pose + (every + 1) / 2.0), width = 2 * ui_seam(gui);
    ui_fill(gui, (SDL_Rect){x - width / 2, band.y + band.h - height, width, height}, curve_colour);
  }
}

// Each pose's name where there is room, and otherwise the name that a run of them shares.
static void draw_pose_names(ui *gui, const strip *place, const scene_editor *editor,
                            SDL_Rect band) {
  const md25_mesh *mesh = editor_mesh(editor);
  if (round_count(place, 5 * gui->em) == 1) {
    for (int pose = (int)place->left; pose < end_of_view(place); pose++) {
      ui_text(gui, inset(strip_span(place, band, (pose_range){pose, 1}), 2, 0), UI_CENTRE, ui_dim,
              "%.23s", mesh->poses[pose].name);
    }
    return;
  }
  for (int i = 0; editor->cuts.from_names && i < editor->cuts.count; i++) {
    const proposed_scene *run = &editor->cuts.scenes[i];
    SDL_Rect span = strip_span(place, band, (pose_range){run->first, run->count});
    if (!SDL_IntersectRect(&span, &band, &span) || span.w < 2 * gui->em) continue;
    ui_fill(gui, cut_left(&span, 1), ui_raised);
    ui_text(gui, inset(span, 2, 0), UI_LEFT, ui_dim, "%s", run->name);
  }
}

static void draw_poses(ui *gui, const strip *place, const scene_editor *editor) {
  const browser *scenes = &editor->scenes;
  const md25_scene *scene = browser_scene(scenes);
  SDL_Rect band = place->poses;
  if (scenes->scene != BROWSER_ALL_POSES)
    ui_fill(gui, strip_span(place, band, (pose_range){scene->first, scene->count}), chosen_tint);
  if (band.h > gui->row) draw_pose_names(gui, place, editor, cut_top(&band, gui->row));
  draw_curve(gui, place, &editor->moves, band);
}

static void draw_label(ui *gui, SDL_Rect bar, SDL_Color colour, const char *sign,
                       const char *name) {
  if (SDL_IntersectRect(&bar, &gui->clip, &bar) && bar.w >= 2 * gui->em)
    ui_text(gui, inset(bar, gui->em / 3, 0), UI_LEFT, colour, "%s%s", sign, name);
}

static void draw_cuts(ui *gui, const strip *place, const scene_editor *editor, strip_hit hovered) {
  for (int i = 0; place->cuts.h > 0 && i < editor->cuts.count; i++) {
    const proposed_scene *cut = &editor->cuts.scenes[i];
    SDL_Rect bar =
        inset(strip_span(place, place->cuts, (pose_range){cut->first, cut->count}), 1, 2);
    if (!SDL_HasIntersection(&bar, &place->cuts) || !editor_offers_cut(editor, i)) continue;
    ui_fill(gui, bar, ui_good);
    ui_fill(gui, inset(bar, 1, 1),
            hovered.target == AT_CUT && hovered.number == i ? ui_raised : ui_well);
    draw_label(gui, bar, ui_good, "+ ", cut->name);
  }
}

static void draw_scene(ui *gui, const strip *place, const scene_editor *editor, int number,
                       strip_target hovered) {
  const md25_scene *scene = browser_scene_at(&editor->scenes, number);
  SDL_Rect lane = inset(strip_lane(place, editor->lanes.of_scene[number]), 0, 1);
  SDL_Rect bar = strip_span(place, lane, (pose_range){scene->first, scene->count});
  SDL_Color colour = ui_colour_of(scene->name), faint = {colour.r, colour.g, colour.b, 100};
  bool chosen = number == editor->scenes.scene;
  SDL_Rect rows = strip_span(place, lane, scene_extent(scene));
  if (scene->rows > 1) ui_fill(gui, rows, faint);
  bar.w -= bar.w > 2;
  if (chosen) ui_fill(gui, inset(bar, -1, -1), ui_plain);
  ui_fill(gui, bar, colour);
  if (hovered) ui_fill(gui, bar, chosen_tint);
  draw_label(gui, scene->rows > 1 && bar.w < 5 * gui->em ? rows : bar, ui_plain, "", scene->name);
  SDL_Rect ends = bar;
  int grip = SDL_min(gui->em / 4, bar.w / 2);
  if (chosen || hovered == AT_START)
    ui_fill(gui, cut_left(&ends, grip), hovered == AT_START ? ui_accent : ui_plain);
  if (chosen || hovered == AT_END)
    ui_fill(gui, cut_right(&ends, grip), hovered == AT_END ? ui_accent : ui_plain);
}

static void draw_lanes(ui *gui, const strip *place, const scene_editor *editor, strip_hit hovered) {
  SDL_Rect outer = gui->clip;
  ui_clip(gui, place->lanes);
  bool on_scene = hovered.target >= AT_SCENE && hovered.target <= AT_END;
  for (int i = 0; i < editor->lanes.scene_count; i++)
    draw_scene(gui, place, editor, i,
               on_scene && hovered.number == i ? hovered.target : AT_NOTHING);
  ui_clip(gui, outer);
}

static void draw_playhead(ui *gui, const strip *place, const browser *scenes) {
  const md25_scene *scene = browser_scene(scenes);
  double into = fmin(scenes->position + 0.5, scene->count);
  int x = strip_x(place, scene->first + (scene->reversed ? scene->count - into : into));
  int height = place->poses.y + place->poses.h - place->ruler.y;
  ui_fill(gui, (SDL_Rect){x, place->ruler.y, 2 * ui_seam(gui), height}, ui_accent);
}

// ---- The chosen scene --------------------------------------------------------------------------

// Where cells are too narrow for their numbers, one stands for several poses.
static void draw_cells(ui *gui, SDL_Rect band, const scene_editor *editor) {
  const browser *scenes = &editor->scenes;
  const md25_scene *scene = browser_scene(scenes);
  const md25_mesh *mesh = editor_mesh(editor);
  double width = (double)band.w / scene->count;
  int every = (int)ceil(3 * gui->em / width);
  for (int i = 0; i < scene->count; i += every) {
    int left = (int)(i * width), right = (int)(SDL_min(i + every, scene->count) * width);
    SDL_Rect cell = {band.x + left, band.y, right - left - 1, band.h};
    bool current = scenes->position >= i && scenes->position < i + every;
    ui_fill(gui, cell, current ? ui_colour_of(scene->name) : ui_raised);
    int pose = browser_pose_at(scenes, i);
    bool named = cell.w >= 6 * gui->em && pose < mesh->pose_count;
    ui_text(gui, inset(cell, gui->em / 4, 0), UI_LEFT, current ? ui_plain : ui_dim, "%d  %.23s",
            pose, named ? mesh->poses[pose].name : "");
  }
  int x = band.x + (int)(scenes->position * width);
  ui_fill(gui, (SDL_Rect){x, band.y, 2 * ui_seam(gui), band.h}, ui_accent);
}

static void draw_cues(ui *gui, const strip *place, const scene_editor *editor) {
  static const SDL_Color face = {70, 58, 116, 255}, passing = {120, 100, 200, 255};
  const written_scene *scene = editor_scene(editor);
  ui_fill(gui, place->cue_row, ui_well);
  if (!scene) return;
  if (scene->cue_count == 0)
    ui_text(gui, place->cue_row, UI_CENTRE, ui_dim, "click under a pose to add a cue");
  for (int i = 0; i < scene->cue_count; i++) {
    SDL_Rect flag = inset(strip_cue(place, scene, i), 0, 1);
    if (i == editor->cue) ui_fill(gui, inset(flag, -1, -1), ui_plain);
    ui_fill(gui, flag, scene->cues[i].pose == (int)editor->scenes.position ? passing : face);
    ui_fill(gui, cut_left(&flag, 2 * ui_seam(gui)), mark_colour(MARK_CUE));
    draw_label(gui, flag, ui_plain, "", scene->cues[i].name);
  }
}

// ---- Words -------------------------------------------------------------------------------------

static const char *hint_for(strip_target target) {
  static const char *const hints[] = {
      [AT_NOTHING] = "Drag across the poses to make a scene. The wheel zooms.",
      [AT_RULER] = "Drag to look through the poses.",
      [AT_POSES] = "Drag to make a scene. A tall bar is a jump between poses.",
      [AT_CUT] = "Click to accept this cut.",
      [AT_SCENE] = "Click to choose it. Drag it, or either end.",
      [AT_START] = "Drag to move its first pose.",
      [AT_END] = "Drag to move its last pose.",
      [AT_SCROLL_BAR] = "Drag to scroll. The wheel zooms.",
      [AT_CELLS] = "The chosen scene, pose by pose. Drag to scrub.",
      [AT_CUE_ROW] = "Click to add a cue.",
      [AT_CUE] = "Drag to move it. Rename it on the right."};
  return hints[target];
}

// A path that is too long loses its start.
static void draw_file(ui *gui, SDL_Rect area, const char *path) {
  const char *shown = path;
  for (int room = area.w - ui_width(gui, "Save writes \u2026"); ui_width(gui, shown) > room;) {
    const char *next = strchr(shown + 1, '/');
    if (!next) break;
    shown = next;
  }
  ui_text(gui, area, UI_RIGHT, ui_dim, "Save writes %s%s", shown == path ? "" : "\u2026", shown);
}

static void draw_words(ui *gui, SDL_Rect row, const editor_view *view, strip_hit hovered) {
  const scene_editor *editor = &view->editor;
  const char *file = editor_status(editor).file;
  if (file) draw_file(gui, cut_right(&row, row.w * 2 / 5), file);
  SDL_Rect unused = cut_right(&row, 10 * gui->em);
  if (editor->lanes.unused_poses > 0)
    ui_text(gui, unused, UI_CENTRE, ui_bad, "%d poses unused", editor->lanes.unused_poses);
  if (hovered.target == AT_SCENE) {
    const char *name = browser_scene_at(&editor->scenes, hovered.number)->name;
    ui_text(gui, cut_left(&row, ui_width(gui, name) + gui->em), UI_LEFT, ui_accent, "%s", name);
  }
  ui_text(gui, row, UI_LEFT, ui_plain, "%s", hint_for(hovered.target));
}

// ---- The strip ---------------------------------------------------------------------------------

static void draw_gutter(ui *gui, SDL_Rect gutter, editor_view *view) {
  strip *place = &view->strip;
  const struct {
    SDL_Rect band;
    const char *title;
  } titles[] = {{place->poses, "poses"},
                {place->cuts, "cuts"},
                {place->lanes, "scenes"},
                {place->cells, "chosen"},
                {place->cue_row, "cues"}};
  for (size_t i = 0; i < sizeof titles / sizeof *titles; i++) {
    SDL_Rect label = {gutter.x, titles[i].band.y, gutter.w, gui->row};
    if (titles[i].band.h > 0) ui_text(gui, label, UI_LEFT, ui_dim, "%s", titles[i].title);
  }
  if (view->editor.lanes.count * gui->row <= place->lanes.h || place->lanes.h < 2 * gui->row)
    return;
  SDL_Rect arrows = {gutter.x, place->lanes.y + gui->row, gutter.w - gui->em / 2, gui->row};
  place->top_lane -=
      ui_button(gui, inset(cut_left(&arrows, arrows.w / 2), 1, 1), "", "\u2191", false);
  place->top_lane += ui_button(gui, inset(arrows, 1, 1), "", "\u2193", false);
}

static void pass_mouse(ui *gui, editor_view *view, SDL_Rect area) {
  const ui_mouse *mouse = &gui->mouse;
  strip *place = &view->strip;
  if (ui_hovered(gui, area) && mouse->wheel) strip_zoom(place, mouse->at.x, mouse->wheel);
  if (ui_pressed(gui, area)) strip_press(place, &view->editor, mouse->pressed_at);
  if (mouse->dragged) strip_drag(place, &view->editor, mouse->at.x);
  if (!mouse->down) strip_release(place, &view->editor, mouse->at.x, mouse->dragged);
  if (view->revealed[1] != view->editor.scenes.scene) strip_reveal(place, &view->editor);
  view->revealed[1] = view->editor.scenes.scene;
}

int strip_view_height(const panel *self, int room) {
  const ui *gui = self->ui;
  int wanted = SDL_clamp(room / gui->row * 3 / 8, 13, 16) * gui->row + gui->em / 2;
  return SDL_max(SDL_min(wanted, window_layout_bottom_room(gui, room)), 7 * gui->row);
}

void strip_view_draw(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  editor_view *view = self->state;
  const scene_editor *editor = &view->editor;
  const strip *place = &view->strip;
  SDL_Rect outer = gui->clip;
  ui_fill(gui, area, ui_surface);
  area = inset(area, gui->em * 3 / 4, gui->em / 4);
  draw_buttons(gui, cut_top(&area, gui->row), view);
  cut_top(&area, gui->em / 4);
  SDL_Rect words = cut_bottom(&area, gui->row), gutter = cut_left(&area, 9 * gui->em / 2);
  strip_lay_out(&view->strip, editor, area, gui->row, shows_cuts(view));
  pass_mouse(gui, view, area);

  strip_hit hovered = gui->mouse.down ? place->held : strip_hit_at(place, editor, gui->mouse.at);
  ui_clip(gui, area);
  ui_fill(gui, (SDL_Rect){area.x, place->poses.y, area.w, place->scroll_bar.y - place->poses.y},
          ui_well);
  draw_ruler(gui, place);
  draw_unused(gui, place, &editor->lanes);
  draw_poses(gui, place, editor);
  draw_cuts(gui, place, editor, hovered);
  draw_lanes(gui, place, editor, hovered);
  draw_playhead(gui, place, &editor->scenes);
  ui_fill(gui, inset(strip_thumb(place), 0, place->scroll_bar.h / 4),
          place->shown < place->pose_count ? ui_dim : ui_raised);
  draw_cells(gui, place->cells, editor);
  draw_cues(gui, place, editor);
  ui_clip(gui, outer);
  draw_gutter(gui, gutter, view);
  draw_words(gui, words, view, hovered);
}
