#include "workbench/ui/text_field.h"

#include "base/text.h"

#include <string.h>

void text_field_begin(text_field *self, const char *text) {
  SDL_utf8strlcpy(self->text, text, sizeof self->text);
  self->selected = true;
}

field_outcome text_field_handle(text_field *self, const SDL_Event *event) {
  SDL_Keycode key = event->type == SDL_KEYDOWN ? event->key.keysym.sym : SDLK_UNKNOWN;
  bool typed = event->type == SDL_TEXTINPUT;
  if (self->selected && (typed || key == SDLK_BACKSPACE || key == SDLK_DELETE)) *self->text = '\0';
  if (typed || key == SDLK_BACKSPACE || key == SDLK_RIGHT || key == SDLK_END)
    self->selected = false;
  if (key == SDLK_BACKSPACE) text_erase_last(self->text);
  if (typed) {
    size_t length = strlen(self->text);
    SDL_utf8strlcpy(self->text + length, event->text.text, sizeof self->text - length);
  }
  if ((key == SDLK_RETURN || key == SDLK_KP_ENTER) && !event->key.repeat) return FIELD_ENTERED;
  return key == SDLK_ESCAPE ? FIELD_CANCELLED : FIELD_TYPING;
}

bool text_field_draw(const text_field *typing, ui *gui, SDL_Rect area, const char *text) {
  static const SDL_Color selection = {40, 84, 150, 255};
  ui_fill(gui, area, typing ? ui_accent : ui_hovered(gui, area) ? ui_dim : ui_raised);
  ui_fill(gui, inset(area, 1, 1), ui_well);
  SDL_Rect words = inset(area, gui->em / 3, 2), marked = words;
  if (typing) {
    text = typing->text;
    marked.w = SDL_min(ui_width(gui, text), words.w);
    if (typing->selected) ui_fill(gui, marked, selection);
    ui_fill(gui, (SDL_Rect){marked.x + marked.w, marked.y, ui_seam(gui), marked.h}, ui_plain);
  }
  ui_text(gui, words, UI_LEFT, ui_plain, "%s", text);
  return ui_pressed(gui, area);
}
