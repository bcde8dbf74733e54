// The switches along the top of the window, and their keys.
#ifndef ENGINE_TOOLBAR_H
#define ENGINE_TOOLBAR_H

#include "session/live_session.h"
#include "workbench/ui/ui.h"

typedef enum toolbar_switch {
  SHOW_PANELS,
  SHOW_BROWSER,
  SHOW_WIREFRAME,
  SHOW_AXES,
  SHOW_SKINS,
  SHOW_FIRST_PERSON,
  SHOW_SHAPES,
  SWITCH_COUNT
} toolbar_switch;

// Returns false if the key is not a switch's.
bool toolbar_press(bool switches[SWITCH_COUNT], SDL_Scancode key);

// It also shows the news for a few seconds, unless that is an error.
void toolbar_draw(ui *gui, SDL_Rect area, bool switches[SWITCH_COUNT], const notice *latest_notice);

// Whether it came in the last few seconds.
bool notice_is_fresh(const notice *latest_notice);

#endif
