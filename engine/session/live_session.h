// A session that follows its files, and that can be paused, wound back and run again under new
// ones. It needs no window. On a server it can only be watched.
#ifndef ENGINE_LIVE_SESSION_H
#define ENGINE_LIVE_SESSION_H

#include "session/checkpoints.h"
#include "session/recorded_session.h"

// A message for the user: an error, a warning, or that a reload or a save has worked.
typedef struct notice {
  mark_kind kind;
  char *text; // NULL if there has been none
  double at;  // system_seconds
} notice;

// It listens to every report, so only one can run at a time, and it must stay where it was opened.
typedef struct live_session {
  reloader files; // it owns `files.setup.tried`, the settings that are being tried
  net_setup net;
  recorded_session *current;
  recorded_session *replaying; // the one that is being run again; otherwise NULL
  history ghost;               // the history that the last re-run replaced; freed by the next tick
  recording recorded;
  const char *recordings; // the folder that they are saved in; NULL for the working one
  checkpoints saves;
  tried_settings wanted; // those being tried, with the changes that are asked for
  bool has_wants;        // there are such changes
  bool saving, trying;   // what it is in the middle of, which decides what becomes of a message
  notice latest_notice;
  char *failure; // the last error of a tick

  double
      clock; // the time that is shown; if that is before the last tick, it comes from the history
  double speed; // of the clock, where 1 is real time
  bool paused;
} live_session;

// Returns false after reporting an error. Close it either way.
bool live_session_open(live_session *self, host *owner, const simulation_setup *setup,
                       const net_setup *net);
void live_session_close(live_session *self);

// Takes the reports back, after another session has been opened or closed.
void live_session_listen(live_session *self);

// ---- Time --------------------------------------------------------------------------------------

// Moves the clock on by some real seconds. Then tick for as long as one is due.
void live_session_advance(live_session *self, double seconds);
bool live_session_tick_is_due(const live_session *self);

// Returns false after reporting that the server is lost.
bool live_session_tick(live_session *self);

// Whether the clock has caught up with the ticks, so that inputs may be given.
bool live_session_at_present(const live_session *self);

// Whether it is at the present and not paused.
bool live_session_is_live(const live_session *self);

// The recorded tick that the clock is on; NULL before the first.
const history_tick *live_session_shown_tick(const live_session *self);

void live_session_set_paused(live_session *self, bool paused);

// These pause. A step on from the present makes a new tick due.
void live_session_seek(live_session *self, double time);
void live_session_step(live_session *self, int direction);

// ---- Files -------------------------------------------------------------------------------------

// Starts the scenario again if it has been saved. Returns whether the character or the rules have
// been, in which case call live_session_reload.
bool live_session_poll_files(live_session *self);

// While live, moves the actor onto the new files. Otherwise runs the recording again under them,
// and keeps what was there as the ghost. Success invalidates every pointer into `current`. Returns
// false after reporting an error, with all as it was.
bool live_session_reload(live_session *self);

// Loads the character again, with or without the cure for wobble, as live_session_reload does but
// with no new ghost. It must not be on a server.
bool live_session_toggle_steady(live_session *self);

// The time of the save that the last run again began with, while its ghost or its refusal still
// stands; otherwise 0. The present rules might never have got to the state in that save.
double live_session_resumed_at(const live_session *self);

// What is wrong with the files or the running rules, until it is mended; NULL if nothing is.
const char *live_session_fault(const live_session *self);

// The latest notice if it came in the last few seconds, or else NULL.
const notice *live_session_fresh_notice(const live_session *self);

// Clears the latest notice if it is an error. Call it when the same error is shown as a fault.
void live_session_withdraw_error(live_session *self);

// Shows some good news as the latest notice.
void live_session_announce(live_session *self, const char *text);

// ---- Settings ----------------------------------------------------------------------------------

// These ask for a value, or for the files' own values throughout, and set `has_wants`.
void live_session_want_setting(live_session *self, const md25_setting *setting, md25_value value);
void live_session_want_no_settings(live_session *self);

// Forgets the saves and sets `has_wants`, so that the whole recording is run again.
void live_session_want_fresh_start(live_session *self);

// Gives the rules what has been asked for, as live_session_reload does a saved file, except that a
// ghost that is there already stays. After an error, what was asked for is dropped.
bool live_session_try_settings(live_session *self);

// ---- The recording -----------------------------------------------------------------------------

// Writes the recording to the first of recording.txt, recording-2.txt and so on that is free in
// `recordings`. Returns false after reporting an error.
bool live_session_save(live_session *self);

#endif
