// Every change to an actor's inputs, tick by tick. Rules are deterministic, so this is all that it
// takes to run them again.
#ifndef ENGINE_RECORDING_H
#define ENGINE_RECORDING_H

#include "play/inputs.h"
#include "plugins/files/src/name_set.h"

#include <stdio.h>

typedef struct recorded_change {
  int64_t tick; // the first tick that runs with it
  const char *name, *text;
  md25_value_type type;
  double number; // a number, a flag as 0 or 1, or the time of an event
} recorded_change;

// A zeroed one is empty.
typedef struct recording {
  recorded_change *changes; // by tick
  int count;
  name_set names, texts; // which the changes point into
  int kept;              // how many changes the last thinning left
  int64_t whole_from;    // before this tick, only events and each input's last value are kept
} recording;

void recording_free(recording *self);

// Notes the value that an input has just taken, or its latest event. Ticks must not go back.
void recording_add(recording *self, int64_t tick, const input *changed);

// Copies in the changes of another recording.
void recording_merge(recording *self, const recording *other);

// The number of the first change that is due at a tick or later.
int recording_find(const recording *self, int64_t tick);

// Applies the changes from number `next` that are due by a tick, passing over those that do not
// suit the inputs. Returns the number of the first that is left.
int recording_play(const recording *self, int next, int64_t tick, inputs *targets);

// Writes the first `ticks` ticks as a scenario, every number exactly.
void recording_write(const recording *self, FILE *stream, double hz, int64_t ticks);

#endif
