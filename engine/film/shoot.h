// Ways to fill a reel. Each takes a session that has not run yet, and returns false after
// reporting an error.
#ifndef ENGINE_SHOOT_H
#define ENGINE_SHOOT_H

#include "film/reel.h"
#include "net/session.h"

// In the order given.
bool shoot_times(reel *film, session *run, const double *times, int count);

// From 0 up to `seconds`, but not on it, so that the film lasts that long.
bool shoot_evenly(reel *film, session *run, double seconds, int fps);

// The middle of each stretch in which no scene starts and no input changes, for a contact sheet.
bool shoot_highlights(reel *film, session *run, double seconds);

// The rules that shoot_scenes needs the session to run, here and with no link.
#define SHOOT_SCENES_RULES "browse"

// The middle of every scene.
bool shoot_scenes(reel *film, session *run);

#endif
