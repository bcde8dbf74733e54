// Ways to choose the frames that render draws. Each takes a session that has not run yet, and
// returns false after reporting an error.
#ifndef ENGINE_CAPTURE_SAMPLE_H
#define ENGINE_CAPTURE_SAMPLE_H

#include "capture/frames.h"
#include "session/session.h"

// A frame at each time, in the order given.
bool sample_times(frame_list *frames, session *run, const double *times, int count);

// From 0 up to `seconds`, but not on it, so that an animation lasts that long.
bool sample_evenly(frame_list *frames, session *run, double seconds, int fps);

enum {
  MOST_HIGHLIGHTS = 256,
  LEAST_STRETCHES = 12 // a run is cut at least this often, so that a long scene is seen to move
};

// The middle of each stretch in which no scene starts and no input changes, for a contact sheet.
// Once it has more than `room`, if that is under MOST_HIGHLIGHTS, it returns with those.
bool sample_highlights(frame_list *frames, session *run, double seconds, int room);

// The rules that sample_scenes needs the session to run, locally and with no link.
#define SAMPLE_SCENES_RULES "browse"

// The middle of every scene.
bool sample_scenes(frame_list *frames, session *run);

#endif
