// What each part plays at a moment and why, the rules' state, and what has lately happened.
#ifndef ENGINE_INSPECTOR_H
#define ENGINE_INSPECTOR_H

#include "session/tick_history.h"
#include "workbench/ui/ui.h"

// What has been clicked on the stage. It goes by name, since a reload may move it.
typedef struct selection {
  char part[64]; // empty if nothing has
  int triangle;
} selection;

void inspector_list_selected(column *rows, const md25_api *api, const history_tick *shown,
                             const selection *selected);

// Adds the parts in a view, the state, and then the other parts.
void inspector_list(column *rows, const md25_api *api, const history_tick *shown, md25_view view);

// Fills an area with the latest cues, prints and messages up to a time.
void inspector_draw_console(ui *gui, SDL_Rect area, const history *past, double time);

SDL_Color mark_colour(mark_kind kind);

#endif
