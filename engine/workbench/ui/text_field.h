// A short line of text to type, such as a name.
#ifndef ENGINE_TEXT_FIELD_H
#define ENGINE_TEXT_FIELD_H

#include "workbench/ui/ui.h"

typedef struct text_field {
  char text[64];
  bool selected; // all of it, so that typing replaces it
} text_field;

typedef enum field_outcome { FIELD_TYPING, FIELD_ENTERED, FIELD_CANCELLED } field_outcome;

// SDL's text input must be on.
void text_field_begin(text_field *self, const char *text);
field_outcome text_field_handle(text_field *self, const SDL_Event *event);

// Draws the field that is being typed in or, if that is NULL, `text`. Returns whether it was
// pressed.
bool text_field_draw(const text_field *typing, ui *gui, SDL_Rect area, const char *text);

#endif
