// Runs the end of a recording again, in a session that has the files as they are now.
#ifndef ENGINE_RERUN_H
#define ENGINE_RERUN_H

#include "session/checkpoints.h"
#include "session/recorded_session.h"

// Takes `fresh`, which is open with no scenario and has yet to tick, to where `old` is. It starts
// from one of the saves. If the rules get through, `fresh` takes over the scenario, and the
// recording and the saves become its own. Otherwise nothing but `fresh` has changed, and it returns
// false.
//
// `*saving` is true while the actor is being saved or restored, whose errors do not stop the run.
bool rerun(recorded_session *fresh, recorded_session *old, recording *recorded, checkpoints *saves,
           bool *saving);

#endif
