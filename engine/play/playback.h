// A scenario matched to the inputs that some rules declare, and how far it has been played.
#ifndef ENGINE_PLAYBACK_H
#define ENGINE_PLAYBACK_H

#include "play/inputs.h"
#include "play/scenario.h"
#include "plugins/files/src/name_set.h"

typedef struct playback_action {
  const scenario_change *change;
  input *target;
  double number; // the change's value, for a number or a flag
} playback_action;

typedef struct playback {
  inputs *inputs;
  playback_action *actions; // by time
  int count, next;
  double origin;                 // the time that the scenario calls 0
  const scenario_change **ramps; // for each input, the ramp in progress or NULL
} playback;

// The scenario and the inputs must outlive the playback. Warns of inputs that are not declared.
// Returns false after reporting a value of the wrong type. Free the playback either way.
bool playback_init(playback *self, const scenario *source, inputs *targets);
void playback_free(playback *self);

// The same, except that whatever does not suit the inputs is passed over in silence.
void playback_init_quietly(playback *self, const scenario *source, inputs *targets);

// Plays from the start again, which now falls at `origin`.
void playback_restart(playback *self, double origin);

// Matches a scenario afresh, in silence, after it or the inputs have been replaced. It goes on from
// `now` with the same origin, and an input that is new gets the value that it would have by then.
void playback_rematch(playback *self, const scenario *source, double now);

// Leaves the inputs with these names alone. Call it before playing.
void playback_exclude(playback *self, const name_set *names);

// Applies everything up to and including `now`, which must not go backwards.
void playback_advance(playback *self, double now);

#endif
