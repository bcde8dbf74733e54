#include "workbench/open/file_bar.h"

#include "base/system.h"
#include "base/text.h"
#include "plugins/files/src/path.h"

#include <stdlib.h>
#include <string.h>

// In sizes of the font.
enum { LIST_WIDTH = 18, NOTE_BUTTON_WIDTH = 4, DISCARD_BUTTON_WIDTH = 9 };

void file_bar_free(file_bar *self) {
  name_set_clear(&self->dropped);
  contents_free(&self->list);
  free(self->note);
}

void file_bar_set_note(file_bar *self, note_kind kind, char *text) {
  free(self->note);
  self->note = text;
  self->note_kind = kind;
  self->held = REQUEST_NOTHING;
}

void file_bar_set_list(file_bar *self, contents list) {
  contents_free(&self->list);
  self->list = list;
  self->shows_list = list.count > 1;
  self->opened = -1;
  self->scroll = 0;
}

bool file_bar_handle(file_bar *self, const SDL_Event *event) {
  switch (event->type) {
  case SDL_DROPBEGIN:
    name_set_clear(&self->dropped);
    return true;
  case SDL_DROPFILE:
  case SDL_DROPTEXT:
    system_use_slashes(event->drop.file);
    if (event->type == SDL_DROPFILE) name_set_add(&self->dropped, event->drop.file);
    SDL_free(event->drop.file);
    return true;
  case SDL_DROPCOMPLETE:
    self->request = REQUEST_DROP;
    return true;
  default:
    return false;
  }
}

// ---- Layout ------------------------------------------------------------------------------------

static int padding_of(const ui *gui) {
  return gui->em / 2;
}

static int note_text_width(const file_bar *self, const ui *gui, int whole) {
  int buttons = NOTE_BUTTON_WIDTH + (self->held ? DISCARD_BUTTON_WIDTH : 0);
  return SDL_max(whole - buttons * gui->em - 3 * padding_of(gui), gui->em);
}

// The buttons go when the panels do, but a drop is always answered.
void file_bar_fit(file_bar *self, ui *gui, window_layout *layout) {
  SDL_Rect *room = &layout->viewport;
  bool has_panels = !SDL_RectEmpty(&layout->docks[DOCK_RIGHT]);
  self->buttons_area = cut_top(room, has_panels ? gui->row + padding_of(gui) : 0);
  int height = 0;
  if (self->note) {
    height = overlay_measure(gui->text, self->note, note_text_width(self, gui, room->w)).y;
    height = SDL_max(height, gui->row) + 2 * padding_of(gui);
  }
  self->note_area = cut_top(room, SDL_min(height, room->h / 2));
  self->list_area =
      cut_left(room, self->shows_list ? SDL_min(LIST_WIDTH * gui->em, room->w / 2) : 0);
}

// ---- Drawing -----------------------------------------------------------------------------------

static void draw_buttons(file_bar *self, ui *gui) {
  ui_fill(gui, self->buttons_area, ui_surface);
  SDL_Rect bar = inset(self->buttons_area, padding_of(gui), padding_of(gui) / 2);
  if (ui_next_button(gui, &bar, "", "New mod", false)) self->request = REQUEST_NEW_MOD;
  if (ui_next_button(gui, &bar, "", "Edit rules", false)) self->request = REQUEST_EDIT_RULES;
  if (ui_next_button(gui, &bar, "", "Show folder", false)) self->request = REQUEST_SHOW_FOLDER;
  if (self->list.count > 1 && ui_next_button(gui, &bar, "", "List", self->shows_list))
    self->shows_list = !self->shows_list;
  const char *hint = "Drop a model, folder, mod or archive here to open it";
  ui_text(gui, bar, UI_RIGHT, ui_dim, "%s",
          ui_width(gui, hint) <= bar.w ? hint : "Drop files here");
}

static void draw_note(file_bar *self, ui *gui) {
  static const SDL_Color backgrounds[] = {
      [NOTE_NEWS] = {30, 70, 130, 255}, [NOTE_ERROR] = {150, 28, 28, 255}};
  ui_fill(gui, self->note_area, backgrounds[self->note_kind]);
  SDL_Rect room = inset(self->note_area, padding_of(gui), padding_of(gui));
  int wrap = note_text_width(self, gui, self->note_area.w);
  int spare = SDL_max(room.h - overlay_measure(gui->text, self->note, wrap).y, 0);
  overlay_text(gui->text, (SDL_Point){room.x, room.y + spare / 2}, (SDL_Color){255, 255, 255, 255},
               self->note, wrap);
  SDL_Rect bar = cut_top(&room, gui->row);
  if (ui_button(gui, cut_right(&bar, NOTE_BUTTON_WIDTH * gui->em), "", "Close", false))
    file_bar_set_note(self, NOTE_NEWS, NULL);
  SDL_Rect discard = inset(cut_right(&bar, DISCARD_BUTTON_WIDTH * gui->em), gui->em / 3, 0);
  if (self->held && ui_button(gui, discard, "", "Discard edits", false)) {
    self->request = self->held;
    self->discards_edits = true;
  }
}

// Its name, and then the folder or the archive that it is in.
static void draw_item(file_bar *self, ui *gui, SDL_Rect row, int index) {
  const content *item = &self->list.items[index];
  if (index == self->opened || ui_hovered(gui, row)) ui_fill(gui, row, ui_raised);
  if (ui_pressed(gui, row)) {
    self->picked = index;
    self->request = REQUEST_ITEM;
  }
  const char *holder = item->inner ? item->inner : item->game;
  const char *name = path_file_name(*item->path ? item->path : holder);
  char *folder = strchr(item->path, '/') ? path_folder(item->path) : text_copy(holder);
  row = inset(row, gui->em / 4, 0);
  ui_text(gui, cut_left(&row, ui_width(gui, name) + gui->em / 2), UI_LEFT,
          index == self->opened ? ui_accent : ui_plain, "%s", name);
  ui_text(gui, row, UI_RIGHT, ui_dim, "%s", path_file_name(folder));
  free(folder);
}

static void draw_list(file_bar *self, ui *gui) {
  column rows = column_begin(gui, self->list_area, &self->scroll);
  ui_text(gui, column_heading(&rows, "CLICK TO OPEN"), UI_RIGHT, ui_dim, "%s%d",
          self->list.cut_short ? "the first " : "", self->list.count);
  for (int i = 0; i < self->list.count; i++) {
    SDL_Rect row = column_row(&rows);
    if (SDL_HasIntersection(&row, &self->list_area)) draw_item(self, gui, row, i);
  }
  column_end(&rows);
}

void file_bar_draw(file_bar *self, ui *gui) {
  if (!SDL_RectEmpty(&self->list_area)) draw_list(self, gui);
  if (!SDL_RectEmpty(&self->buttons_area)) draw_buttons(self, gui);
  if (self->note && !SDL_RectEmpty(&self->note_area)) draw_note(self, gui);
}
