// The settings of a simulated link, which keys and buttons change while it runs, or the facts of a
// server. Bindings never take these keys.
#ifndef ENGINE_LINK_PANEL_H
#define ENGINE_LINK_PANEL_H

#include "session/session.h"
#include "workbench/ui/ui.h"

// Any other key does nothing.
void link_panel_press(relay *link, SDL_Scancode key);

// Adds nothing if the session has neither.
void link_panel_list(column *rows, session *run);

#endif
