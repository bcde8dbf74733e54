// A session that keeps what goes in and what comes out.
#ifndef ENGINE_RECORDED_SESSION_H
#define ENGINE_RECORDED_SESSION_H

#include "session/recording.h"
#include "session/tick_history.h"

// A session, with the history of what it has shown.
typedef struct recorded_session {
  session session;
  history history;
  recording *recorder; // gains the changes to its inputs; NULL while those are being replayed
  double resumed_at;   // the time of the save that a run again began with; 0 if there was none
} recorded_session;

// `self` is allocated, and zeroed but for `recorder`. Returns false after reporting an error. Close
// or discard it either way.
bool recorded_session_open(recorded_session *self, const host *owner, const simulation_setup *setup,
                           const net_setup *net);

// Both free it. Closing returns its history, which takes over its character.
history recorded_session_close(recorded_session *self);
void recorded_session_discard(recorded_session *self);

// Adds the last tick and its cues to the history.
void recorded_session_capture(recorded_session *self);

#endif
