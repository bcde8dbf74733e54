// The switches along the top of the window, and their keys.
#ifndef ENGINE_TOOLBAR_H
#define ENGINE_TOOLBAR_H

#include "workbench/ui/ui.h"

typedef struct toolbar_switch {
  SDL_Scancode key;
  const char *label;
  bool *on;
} toolbar_switch;

// A zeroed one is empty. The owner frees `switches`.
typedef struct toolbar {
  toolbar_switch *switches; // in order of key
  int count;
} toolbar;

// The label and the flag must outlive the toolbar.
void toolbar_add(toolbar *self, SDL_Scancode key, const char *label, bool *on);

// Returns whether the event has flipped a switch.
bool toolbar_handle(const toolbar *self, const SDL_Event *event);

// Returns the room that is left beside the switches.
SDL_Rect toolbar_draw(const toolbar *self, ui *gui, SDL_Rect area);

#endif
