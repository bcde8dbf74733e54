// Ways to fill a reel. Each takes a session that has not run yet, and returns false after
// reporting an error.
#ifndef ENGINE_CAPTURE_SAMPLE_H
#define ENGINE_CAPTURE_SAMPLE_H

#include "capture/frames.h"
#include "session/session.h"

// In the order given.
bool sample_times(frame_list *film, session *run, const double *times, int count);

// From 0 up to `seconds`, but not on it, so that the film lasts that long.
bool sample_evenly(frame_list *film, session *run, double seconds, int fps);

// The middle of each stretch in which no scene starts and no input changes, for a contact sheet.
bool sample_highlights(frame_list *film, session *run, double seconds);

// The rules that shoot_scenes needs the session to run, here and with no link.
#define SAMPLE_SCENES_RULES "browse"

// The middle of every scene.
bool sample_scenes(frame_list *film, session *run);

#endif
