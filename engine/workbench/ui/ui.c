#include "workbench/ui/ui.h"

#include "base/memory.h"

#include <string.h>

const SDL_Color ui_backdrop = {10, 12, 17, 255}, ui_surface = {22, 26, 34, 255},
                ui_well = {14, 17, 23, 255}, ui_raised = {42, 49, 62, 255};
const SDL_Color ui_plain = {218, 224, 233, 255}, ui_dim = {140, 150, 166, 255},
                ui_accent = {255, 200, 110, 255}, ui_good = {130, 225, 165, 255},
                ui_bad = {255, 130, 120, 255}, ui_ghost = {90, 235, 250, 255};

SDL_Color ui_colour_number(unsigned number) {
  static const SDL_Color palette[] = {{46, 104, 112, 255}, {116, 84, 48, 255}, {72, 108, 60, 255},
                                      {108, 68, 116, 255}, {124, 70, 84, 255}, {104, 102, 48, 255},
                                      {70, 88, 112, 255},  {44, 108, 86, 255}, {128, 82, 62, 255},
                                      {96, 82, 124, 255},  {88, 94, 100, 255}};
  return palette[number % COUNT_OF(palette)];
}

SDL_Color ui_colour_of(const char *name) {
  return ui_colour_number(SDL_crc32(0, name, strlen(name)));
}

void ui_begin(ui *self, SDL_Point screen, int em) {
  overlay_begin(self->text, screen.x, screen.y, em);
  self->em = em;
  self->row = em * 3 / 2;
  ui_clip(self, (SDL_Rect){0, 0, screen.x, screen.y});
}

void ui_end(ui *self) {
  overlay_end(self->text);
  self->mouse.pressed = self->mouse.released = false;
  self->mouse.moved = self->mouse.wheel = 0;
}

void ui_clip(ui *self, SDL_Rect area) {
  self->clip = area;
  overlay_clip(self->text, area);
}

int ui_seam(const ui *self) {
  return SDL_max(self->em / 8, 1);
}

SDL_Scancode event_key(const SDL_Event *event) {
  return event->type == SDL_KEYDOWN ? event->key.keysym.scancode : SDL_SCANCODE_UNKNOWN;
}

// ---- Areas -------------------------------------------------------------------------------------

SDL_Rect cut_right(SDL_Rect *area, int width) {
  width = SDL_clamp(width, 0, area->w);
  area->w -= width;
  return (SDL_Rect){area->x + area->w, area->y, width, area->h};
}

SDL_Rect cut_left(SDL_Rect *area, int width) {
  SDL_Rect strip = *area;
  *area = cut_right(&strip, strip.w - width);
  return strip;
}

SDL_Rect cut_bottom(SDL_Rect *area, int height) {
  height = SDL_clamp(height, 0, area->h);
  area->h -= height;
  return (SDL_Rect){area->x, area->y + area->h, area->w, height};
}

SDL_Rect cut_top(SDL_Rect *area, int height) {
  SDL_Rect strip = *area;
  *area = cut_bottom(&strip, strip.h - height);
  return strip;
}

SDL_Rect inset(SDL_Rect area, int x, int y) {
  return (SDL_Rect){area.x + x, area.y + y, SDL_max(area.w - 2 * x, 0), SDL_max(area.h - 2 * y, 0)};
}

static bool reaches(const ui *self, SDL_Point point, SDL_Rect area) {
  return SDL_PointInRect(&point, &area) && SDL_PointInRect(&point, &self->clip);
}

bool ui_hovered(const ui *self, SDL_Rect area) {
  return reaches(self, self->mouse.at, area);
}

bool ui_pressed(const ui *self, SDL_Rect area) {
  return self->mouse.pressed && reaches(self, self->mouse.pressed_at, area);
}

bool ui_held(const ui *self, SDL_Rect area) {
  return (self->mouse.down || self->mouse.released) && reaches(self, self->mouse.pressed_at, area);
}

// ---- Text and buttons --------------------------------------------------------------------------

void ui_fill(const ui *self, SDL_Rect area, SDL_Color colour) {
  if (SDL_HasIntersection(&area, &self->clip)) overlay_panel(self->text, area, colour);
}

int ui_width(ui *self, const char *text) {
  return overlay_measure(self->text, text, 0).x;
}

// Returns false if not even a letter fits.
static bool shorten(ui *self, const char *whole, int room, char *shown, size_t size) {
  size_t length = SDL_utf8strlcpy(shown, whole, size);
  for (int width = ui_width(self, shown); width > room; width = ui_width(self, shown)) {
    length = SDL_utf8strlcpy(shown, whole, SDL_max(length * (size_t)room / (size_t)width, 1));
    if (length == 0) return false;
    SDL_strlcat(shown, "\u2026", size);
  }
  return true;
}

void ui_text(ui *self, SDL_Rect area, ui_align align, SDL_Color colour, const char *format, ...) {
  if (!SDL_HasIntersection(&area, &self->clip)) return;
  char whole[256], shown[sizeof whole + 4];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(whole, sizeof whole, format, arguments);
  va_end(arguments);
  if (!shorten(self, whole, area.w, shown, sizeof shown)) return;

  SDL_Point size = overlay_measure(self->text, shown, 0);
  SDL_Point at = {area.x + (area.w - size.x) * (int)align / 2, area.y + (area.h - size.y) / 2};
  overlay_text(self->text, at, colour, shown, 0);
}

static int key_width(ui *self, const char *key) {
  return *key ? ui_width(self, key) + self->em / 2 : 0;
}

bool ui_button(ui *self, SDL_Rect area, const char *key, const char *label, bool lit) {
  static const SDL_Color glow = {255, 255, 255, 22}, lit_face = {92, 76, 46, 255};
  ui_fill(self, area, lit ? lit_face : ui_raised);
  if (ui_hovered(self, area)) ui_fill(self, area, glow);
  int spare = area.w - key_width(self, key) - ui_width(self, label);
  SDL_Rect words = inset(area, SDL_max(spare / 2, 0), 0);
  ui_text(self, cut_left(&words, key_width(self, key)), UI_LEFT, ui_accent, "%s", key);
  ui_text(self, words, UI_LEFT, ui_plain, "%s", label);
  return ui_pressed(self, area);
}

bool ui_next_button(ui *self, SDL_Rect *bar, const char *key, const char *label, bool lit) {
  int width = key_width(self, key) + ui_width(self, label) + self->em;
  if (width > bar->w) return false;
  SDL_Rect area = cut_left(bar, width);
  cut_left(bar, self->em / 3);
  return ui_button(self, area, key, label, lit);
}

// ---- Columns -----------------------------------------------------------------------------------

column column_begin(ui *owner, SDL_Rect area, int *scroll) {
  column self = {owner, area, owner->clip, scroll, owner->em / 2};
  ui_fill(owner, area, ui_surface);
  ui_clip(owner, area);
  return self;
}

void column_end(column *self) {
  ui *owner = self->ui;
  column_gap(self);
  int hidden = SDL_max(self->height - self->area.h, 0);
  if (hidden > 0) {
    SDL_Rect rest = self->area, thumb = cut_right(&rest, owner->em / 4);
    thumb.y += (int)((int64_t)*self->scroll * thumb.h / self->height);
    thumb.h = SDL_max(thumb.h * thumb.h / self->height, owner->em);
    ui_fill(owner, thumb, ui_dim);
  }
  if (ui_hovered(owner, self->area)) *self->scroll -= 3 * owner->row * owner->mouse.wheel;
  *self->scroll = SDL_clamp(*self->scroll, 0, hidden);
  ui_clip(owner, self->outer_clip);
}

SDL_Rect column_row(column *self) {
  SDL_Rect row = inset(self->area, self->ui->em * 3 / 4, 0);
  row.y += self->height - *self->scroll;
  row.h = self->ui->row;
  self->height += row.h;
  return row;
}

void column_gap(column *self) {
  self->height += self->ui->em / 2;
}

SDL_Rect column_heading(column *self, const char *title) {
  ui *owner = self->ui;
  if (self->height > owner->em) column_gap(self);
  SDL_Rect row = column_row(self);
  ui_fill(owner, (SDL_Rect){row.x, row.y + row.h - 1, row.w, 1}, ui_raised);
  ui_text(owner, cut_left(&row, ui_width(owner, title) + owner->em), UI_LEFT, ui_dim, "%s", title);
  self->height += owner->em / 4;
  return row;
}

void column_paragraph(column *self, int left, int right, SDL_Color colour, const char *text) {
  ui *owner = self->ui;
  SDL_Rect room = column_row(self);
  cut_left(&room, left);
  cut_right(&room, right);
  if (room.w < owner->em || room.y > owner->clip.y + owner->clip.h) return;
  SDL_Point line = overlay_measure(owner->text, "x", 0);
  self->height += SDL_max(overlay_measure(owner->text, text, room.w).y - line.y, 0);
  overlay_text(owner->text, (SDL_Point){room.x, room.y + (room.h - line.y) / 2}, colour, text,
               room.w);
}

void column_key(column *self, const char *key, const char *meaning) {
  SDL_Rect row = column_row(self);
  ui_text(self->ui, cut_left(&row, 13 * self->ui->em / 2), UI_LEFT, ui_accent, "%s", key);
  ui_text(self->ui, row, UI_LEFT, ui_plain, "%s", meaning);
}
