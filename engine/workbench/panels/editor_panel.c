// The scene editor as a panel: its keys, its preview, and what it says over the viewport. Its docks
// are drawn in workbench/editor/.
#include "workbench/editor/editor_view.h"

#include "workbench/attachment_tool.h"
#include "workbench/preview_aids.h"

#include <math.h>
#include <stdlib.h>

// ---- Keys --------------------------------------------------------------------------------------

static void reply(const panel *self, editor_answer answer) {
  scene_editor *editor = &((editor_view *)self->state)->editor;
  editor_reply(editor, answer);
  self->controls->quit |= editor->may_quit;
}

static void choose_next_part(scene_editor *editor) {
  for (int i = 1; i < MD25_MAX_PARTS; i++) {
    int part = (editor->scenes.part + i) % MD25_MAX_PARTS;
    if (!browser_offers_part(&editor->scenes, part)) continue;
    editor_choose_part(editor, part);
    return;
  }
}

static int direction(SDL_Scancode key, SDL_Scancode less, SDL_Scancode more) {
  return (key == more) - (key == less);
}

static bool handle_browsing(scene_editor *editor, SDL_Scancode key) {
  browser *scenes = &editor->scenes;
  const int page = 10, aim_step = 10;
  int rows = direction(key, SDL_SCANCODE_UP, SDL_SCANCODE_DOWN) +
             page * direction(key, SDL_SCANCODE_PAGEUP, SDL_SCANCODE_PAGEDOWN);
  int poses = direction(key, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT);
  int aim = direction(key, SDL_SCANCODE_W, SDL_SCANCODE_S);
  if (rows) {
    editor_choose_scene(editor, scenes->scene + rows);
  } else if (poses) {
    browser_step(scenes, poses);
  } else if (aim) {
    scenes->aim = SDL_clamp(scenes->aim + aim * aim_step, -BROWSER_STEEPEST, BROWSER_STEEPEST);
  } else if (key == SDL_SCANCODE_SPACE || key == PAUSE_KEY) {
    browser_toggle_playing(scenes);
  } else if (key == SDL_SCANCODE_L) {
    scenes->looping = !scenes->looping;
  } else if (key == SDL_SCANCODE_TAB) {
    choose_next_part(editor);
  } else {
    return false;
  }
  return true;
}

// These go by the letter on the key, as in any editor, and not by its place.
static bool handle_shortcut(editor_view *view, const SDL_Keysym *key) {
  if (!(key->mod & (KMOD_CTRL | KMOD_GUI)) || key->mod & KMOD_ALT) return false;
  bool is_latin = key->sym < 128;
  SDL_Keycode letter = is_latin ? key->sym : SDLK_a + ((int)key->scancode - SDL_SCANCODE_A);
  if (letter != SDLK_s && letter != SDLK_y && letter != SDLK_z) return false;
  editor_view_end_typing(view);
  if (letter == SDLK_s) {
    editor_save(&view->editor);
  } else {
    editor_view_step(view, letter == SDLK_y || key->mod & KMOD_SHIFT ? 1 : -1);
  }
  return true;
}

static bool handle_editing(editor_view *view, const SDL_KeyboardEvent *press) {
  scene_editor *editor = &view->editor;
  SDL_Scancode key = press->repeat ? SDL_SCANCODE_UNKNOWN : press->keysym.scancode;
  bool on_cue = editor->cue >= 0;
  if (key == SDL_SCANCODE_RETURN) {
    editor_view_begin_typing(view, view->placing ? NAME_OF_ATTACHMENT
                                   : on_cue      ? NAME_OF_CUE
                                                 : NAME_OF_SCENE);
  } else if (key == SDL_SCANCODE_DELETE && !view->placing) {
    editor_apply(editor, (scene_edit){on_cue ? EDIT_DELETE_CUE : EDIT_DELETE, .cue = editor->cue});
  } else if (key == SDL_SCANCODE_ESCAPE && view->placing) {
    view->placing = false;
  } else {
    return false;
  }
  return true;
}

static void handle_typing(editor_view *view, const SDL_Event *event) {
  field_outcome outcome = text_field_handle(&view->field, event);
  if (outcome == FIELD_ENTERED) editor_view_end_typing(view);
  if (outcome == FIELD_CANCELLED) view->typing = NAME_OF_NOTHING;
}

// The mouse is let go of, so that the rest of its drag does nothing.
static void cancel_gesture(const panel *self) {
  editor_view *view = self->state;
  editor_cancel_drag(&view->editor);
  view->strip.held = (strip_hit){0};
  self->ui->mouse.down = self->ui->mouse.pressed = false;
}

static bool handle(const panel *self, const SDL_Event *event) {
  editor_view *view = self->state;
  SDL_Scancode key = event_key(event);
  if (event->type == SDL_QUIT) {
    editor_view_end_typing(view);
    if (!editor_has_unsaved(&view->editor)) return false;
    editor_ask_to_quit(&view->editor);
    cancel_gesture(self);
    return true;
  }
  if (view->typing && event->type == SDL_TEXTINPUT) handle_typing(view, event);
  if (event->type != SDL_KEYDOWN) return false;
  if (view->editor.asking) {
    if (key == SDL_SCANCODE_RETURN && !event->key.repeat) reply(self, ANSWER_YES);
    if (key == SDL_SCANCODE_ESCAPE && !event->key.repeat) reply(self, ANSWER_CANCEL);
  } else if (self->ui->mouse.down) {
    if (key == SDL_SCANCODE_ESCAPE) cancel_gesture(self);
  } else if (handle_shortcut(view, &event->key.keysym)) {
    return true;
  } else if (view->typing) {
    handle_typing(view, event);
  } else {
    return handle_editing(view, &event->key) || handle_browsing(&view->editor, key);
  }
  return true;
}

static void list_keys(const panel *self, column *rows) {
  (void)self;
  char aim[32];
  snprintf(aim, sizeof aim, "%s ", key_name(SDL_SCANCODE_W));
  SDL_strlcat(aim, key_name(SDL_SCANCODE_S), sizeof aim);
  column_heading(rows, "KEYS");
  column_key(rows, "Ctrl+S", "save");
  column_key(rows, "Ctrl+Z  Y", "undo, redo");
  column_key(rows, "Enter  Del", "rename, delete");
  column_key(rows, "\u2191 \u2193", "scene");
  column_key(rows, "PgUp PgDn", "ten scenes");
  column_key(rows, "Tab", "next part");
  column_key(rows, aim, "aim");
  column_key(rows, "Drag, wheel", "orbit, zoom");
  column_key(rows, "Esc", "back to the rules");
}

// ---- Over the viewport -------------------------------------------------------------------------

// Takes a box off the bottom of the area, with room under the text for some rows. Returns that
// room.
static SDL_Rect draw_note(ui *gui, SDL_Rect *area, const char *text, SDL_Color colour, int rows) {
  static const SDL_Color backing = {8, 11, 17, 225};
  int padding = gui->em / 2, wrap = SDL_max(area->w - 2 * padding, gui->em);
  int height = overlay_measure(gui->text, text, wrap).y + rows * (gui->row + padding);
  SDL_Rect box = cut_bottom(area, height + 2 * padding);
  ui_fill(gui, box, backing);
  box = inset(box, padding, padding);
  overlay_text(gui->text, (SDL_Point){box.x, box.y}, colour, text, wrap);
  return cut_bottom(&box, rows * gui->row);
}

static bool draw_answer(ui *gui, SDL_Rect *bar, const char *key, const char *label) {
  SDL_Rect area = cut_left(bar, SDL_min(11 * gui->em, bar->w));
  cut_left(bar, gui->em / 2);
  return ui_button(gui, area, key, label, false);
}

// A click anywhere else cancels, and does no more.
static void draw_question(const panel *self, SDL_Rect *area) {
  static const char *const agreements[] = {[ASK_EDIT] = "Renumber",
                                           [ASK_CUTS] = "Renumber",
                                           [ASK_SAVE] = "Save",
                                           [ASK_QUIT] = "Save and quit"};
  ui *gui = self->ui;
  const scene_editor *editor = &((editor_view *)self->state)->editor;
  SDL_Rect bar = draw_note(gui, area, editor->question, ui_accent, 1);
  ui_fill(gui, cut_bottom(area, 2 * ui_seam(gui)), ui_accent);
  editor_answer answer = ANSWER_CANCEL;
  if (draw_answer(gui, &bar, "Enter", agreements[editor->asking])) answer = ANSWER_YES;
  draw_answer(gui, &bar, "Esc", "Cancel");
  if (editor->asking == ASK_QUIT && draw_answer(gui, &bar, "", "Quit, unsaved"))
    answer = ANSWER_DISCARD;
  if (!gui->mouse.pressed) return;
  cancel_gesture(self);
  reply(self, answer);
}

static void draw_notes(const panel *self, SDL_Rect area) {
  ui *gui = self->ui;
  const editor_view *view = self->state;
  const scene_editor *editor = &view->editor;
  if (editor->asking) draw_question(self, &area);
  const char *obstacle = editor->read_only ? editor->read_only : editor_status(editor).obstacle;
  if (obstacle) draw_note(gui, &area, obstacle, ui_bad, 0);
  if (editor->message && (!obstacle || SDL_strcmp(obstacle, editor->message) != 0))
    draw_note(gui, &area, editor->message, editor->message_is_bad ? ui_bad : ui_good, 0);
  if (view->shows_seam)
    draw_note(gui, &area, "The last pose, with a ghost of the one that it loops to.", ui_ghost, 0);
  if (editor_has_guesses(editor) && !view->placing) {
    draw_note(gui, &area,
              "This model has no sidecar, so its scenes are guesses. Click one and pick its name, "
              "drag out your own, or accept any green cuts.",
              ui_plain, 0);
  }
}

static void place_attachment(const panel *self, SDL_Rect area) {
  editor_view *view = self->state;
  const md25_api *api = view->editor.scenes.owner->api;
  placed_attachment placed = attachment_history_now(&view->attachment);
  if (view->placing && !view->editor.asking && ui_pressed(self->ui, area) &&
      attachment_tool_click(&placed, self->viewport, api, &view->shown.pose,
                            self->ui->mouse.pressed_at)) {
    attachment_history_add(&view->attachment, &placed);
    attachment_tool_copy(&placed, self->live);
  }
  attachment_tool_draw(&placed, self->viewport, self->ui, api, &view->shown.pose);
}

// This is drawn first, so it is here that a click anywhere ends the typing.
static void annotate(const panel *self, SDL_Rect area) {
  if (self->ui->mouse.pressed && ((editor_view *)self->state)->typing) {
    editor_view_end_typing(self->state);
    if (((editor_view *)self->state)->editor.asking) cancel_gesture(self);
  }
  place_attachment(self, area);
  draw_notes(self, area);
}

static bool takes_clicks(const panel *self) {
  const editor_view *view = self->state;
  return view->placing || view->typing || view->editor.asking;
}

// ---- The preview -------------------------------------------------------------------------------

// The floor goes by the poses that have passed, so that it follows a scrub too.
static void move_floor(editor_view *view, double seconds) {
  const browser *scenes = &view->editor.scenes;
  const md25_scene *scene = browser_scene(scenes);
  double played = (scenes->position - view->floor_position) / scene->fps;
  if (scenes->playing && scenes->looping) played = seconds;
  view->floor_position = scenes->position;
  if (scene->speed == 0 || view->floor_is_still) return;
  preview_move_floor(&view->shown, scenes->part, editor_stride(&view->editor)->way,
                     scene->speed * played);
}

static pane_actors preview(const panel *self, double seconds) {
  editor_view *view = self->state;
  browser *scenes = &view->editor.scenes;
  browser_update(scenes, seconds, &view->shown.pose);
  move_floor(view, seconds);
  const md25_scene *scene = browser_scene(scenes);
  view->shows_seam &= !scenes->playing && scenes->position == scene->count - 1;
  if (!view->shows_seam) return (pane_actors){&view->shown, 1, NULL};
  preview_ghost(&view->ghost, &view->shown.pose, scenes->part,
                browser_pose_at(scenes, scene->loop ? scene->lead_in : 0));
  return (pane_actors){&view->shown, 1, &view->ghost};
}

// ---- The panel ---------------------------------------------------------------------------------

// Text input is on all along, since what is typed before a slow frame sees a click would otherwise
// be lost. The controls turn it off afterwards.
static bool load(const panel *self) {
  editor_view *view = self->state;
  offered_names_free(&view->offered);
  view->offered = offered_names_of_rules(&self->live->files.files);
  if (!editor_load(&view->editor, self->live->files.owner, self->live->current->session.character))
    return false;
  editor_view_resume_typing(view);
  SDL_StartTextInput();
  return true;
}

static void unload(const panel *self) {
  editor_view *view = self->state;
  editor_unload(&view->editor);
  cancel_gesture(self);
}

static bool has_unsaved(const panel *self) {
  const scene_editor *editor = &((editor_view *)self->state)->editor;
  return !editor->may_quit && editor_has_unsaved(editor);
}

static void discard(const panel *self) {
  ((editor_view *)self->state)->editor.may_quit = true;
}

static void free_view(const panel *self) {
  editor_view *view = self->state;
  editor_set_aside(&view->editor);
  editor_free(&view->editor);
  offered_names_free(&view->offered);
  free(view->attachment.steps);
}

const panel_type editor_panel = {
    .state_size = sizeof(editor_view),
    .sections = {{DOCK_LEFT, .draw = scene_list_view_draw},
                 {DOCK_RIGHT, .list = scene_form_list},
                 {DOCK_RIGHT, .list = list_keys},
                 {DOCK_BOTTOM, .draw = strip_view_draw, .height = strip_view_height}},
    .open = load,
    .close = unload,
    .handle = handle,
    .preview = preview,
    .annotate = annotate,
    .takes_clicks = takes_clicks,
    .has_unsaved = has_unsaved,
    .discard = discard,
    .free = free_view,
};
