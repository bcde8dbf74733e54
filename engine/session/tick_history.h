// The last half minute of a session, tick by tick: poses, slots, inputs, state, and marks for
// events, cues and messages.
#ifndef ENGINE_TICK_HISTORY_H
#define ENGINE_TICK_HISTORY_H

#include "session/machine_history.h"
#include "session/session.h"

#define HISTORY_SECONDS 30.0

// A posed_actor, in only as much memory as its parts need.
typedef struct stored_actor {
  double position[3];
  md25_part *parts; // NULL if there was no actor
  int count;
} stored_actor;

typedef struct stored_input {
  const char *name, *text;
  double number, time; // as in `input`
} stored_input;

// The user's own actor, just after a tick.
typedef struct history_tick {
  double time;
  const md25_character *character;
  stored_actor own, received; // at the two ends of a simulated link; without one, only `own`
  md25_part_report *reports;  // for each part; on a server, only what a pose can tell
  int part_count;
  stored_input *inputs;
  int input_count;
  char *state; // as md25_actor_state_text writes it
  machine_list machines;
} history_tick;

typedef enum mark_kind {
  MARK_EVENT,
  MARK_CUE,
  MARK_PRINT,
  MARK_WARNING,
  MARK_ERROR,
  MARK_RELOAD
} mark_kind;

// An event, a cue, a message or a reload, at its place on the timeline.
typedef struct mark {
  double time;
  mark_kind kind;
  char *text;
} mark;

// A zeroed one is empty.
typedef struct history {
  const md25_api *api;
  history_tick *ticks;      // by time, 120 a second at most, and machines' changes
  mark *marks;              // in the order that they were added
  int count, mark_count;    // of ticks, and of marks
  md25_character **retired; // those that only old ticks use, oldest first
  int retired_count;
  name_set names; // which the ticks point into
} history;

void history_free(history *self);

// Call it after each tick. It also forgets what has grown too old.
void history_capture(history *self, session *run);

void history_mark(history *self, double time, mark_kind kind, const char *text);

// Takes over a character that the session has done with, and frees it once no tick uses it.
void history_retire(history *self, const md25_api *api, md25_character *character);

// The last tick at or before a time, or else the first. NULL if there are none.
const history_tick *history_at(const history *self, double time);

// Whether a part, or any that follows it, was not hidden on a tick.
bool history_tick_shows(const history_tick *when, int leader);

// Returns false if there was no actor.
bool stored_actor_restore(const stored_actor *kept, posed_actor *restored);

#endif
