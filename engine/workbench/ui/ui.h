// Text, buttons and scrolling columns. Nothing is retained: each is drawn, and asked whether the
// mouse is on it, by one call in every frame. Sizes are in pixels.
#ifndef ENGINE_UI_H
#define ENGINE_UI_H

#include "render/overlay.h"

typedef struct ui_mouse {
  SDL_Point at, pressed_at;
  bool down;              // the left button, having been pressed outside the viewport
  bool pressed, released; // since the last frame
  bool dragged;           // it has moved some way since it was pressed
  int moved;              // to the right while dragged, since the last frame
  int wheel;              // notches away from the user, since the last frame
} ui_mouse;

typedef struct ui {
  overlay *text;
  ui_mouse mouse;
  int em, row; // the size of the font, and the height of a line
  SDL_Rect clip;
} ui;

extern const SDL_Color ui_backdrop, ui_surface, ui_well, ui_raised; // backgrounds
extern const SDL_Color ui_plain, ui_dim, ui_accent, ui_good, ui_bad, ui_ghost;

// A background that is always the same for a name.
SDL_Color ui_colour_of(const char *name);

// The same backgrounds in turn, for things that must differ from their neighbours.
SDL_Color ui_colour_number(unsigned number);

// Everything below goes between these two. Ending uses up the mouse's presses and movements.
void ui_begin(ui *self, SDL_Point screen, int em);
void ui_end(ui *self);

// Limits both drawing and the mouse.
void ui_clip(ui *self, SDL_Rect area);

// The pixels of backdrop between two areas.
int ui_seam(const ui *self);

// The key that an event presses, or SDL_SCANCODE_UNKNOWN if it is another kind of event.
SDL_Scancode event_key(const SDL_Event *event);

// Each takes a strip off one side of an area, and returns it.
SDL_Rect cut_left(SDL_Rect *area, int width);
SDL_Rect cut_right(SDL_Rect *area, int width);
SDL_Rect cut_top(SDL_Rect *area, int height);
SDL_Rect cut_bottom(SDL_Rect *area, int height);
SDL_Rect inset(SDL_Rect area, int x, int y);

bool ui_hovered(const ui *self, SDL_Rect area);
bool ui_pressed(const ui *self, SDL_Rect area);
bool ui_held(const ui *self, SDL_Rect area); // pressed there, wherever the mouse has gone since

void ui_fill(const ui *self, SDL_Rect area, SDL_Color colour);

typedef enum ui_align { UI_LEFT, UI_CENTRE, UI_RIGHT } ui_align;

// One line, cut short to fit. The text need not be trusted.
void ui_text(ui *self, SDL_Rect area, ui_align align, SDL_Color colour,
             SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(5);
int ui_width(ui *self, const char *text);

// These return whether it was pressed. `key` names the key that does the same, or is "".
bool ui_button(ui *self, SDL_Rect area, const char *key, const char *label, bool lit);
bool ui_next_button(ui *self, SDL_Rect *bar, const char *key, const char *label, bool lit);

// Rows, one under another, which the wheel scrolls if they do not fit.
typedef struct column {
  ui *ui;
  SDL_Rect area, outer_clip;
  int *scroll; // how far, kept by the caller from frame to frame
  int height;  // of the rows so far
} column;

column column_begin(ui *owner, SDL_Rect area, int *scroll);
void column_end(column *self);
SDL_Rect column_row(column *self);
void column_gap(column *self);

// Returns what is left of its row.
SDL_Rect column_heading(column *self, const char *title);

// Adds text that breaks into as many lines as it needs, between two margins.
void column_paragraph(column *self, int left, int right, SDL_Color colour, const char *text);

// A row that says what a key does.
void column_key(column *self, const char *key, const char *meaning);

#endif
