// The last half minute, drawn as lanes of scenes, events and cues, with the keys and buttons that
// pause, slow and scrub it.
#ifndef ENGINE_TIMELINE_H
#define ENGINE_TIMELINE_H

#include "session/live_session.h"
#include "workbench/ui/ui.h"

// The stretch of time that is on show. A zeroed one shows all that there is.
typedef struct timeline {
  int zoom; // notches of the wheel
  double end;
} timeline;

// Returns false if the key is not one of its own.
bool timeline_press(live_session *live, const SDL_KeyboardEvent *press);

int timeline_height(const ui *sizes, const live_session *live);
void timeline_draw(timeline *self, ui *gui, SDL_Rect area, live_session *live);

#endif
