// A scenario: inputs over time, read from text. It knows nothing of any rules; see playback.h.
//
//   0      weapon=rifle crouched=false    # a value holds until it is changed
//   0.5    forward=300 fire               # a bare name is an event
//   1..2   pitch=-80..80                  # a ramp
#ifndef ENGINE_SCENARIO_H
#define ENGINE_SCENARIO_H

#include <stdbool.h>
#include <stddef.h>

// One item of a line.
typedef struct scenario_change {
  double start, end; // seconds; the same unless the line's time is a range
  int line;
  int order; // its place in the file, which settles ties in time
  char *name;
  char *value; // as written, without quotes; NULL for an event or a ramp
  bool ramp;
  double from, to;
} scenario_change;

// A zeroed one is empty.
typedef struct scenario {
  char *file;               // for messages
  scenario_change *changes; // by start time
  int count;
  double end; // the latest time that it mentions
} scenario;

// Returns false after reporting the first error. Free the scenario either way.
bool scenario_parse(scenario *self, const char *file, const char *bytes, size_t size);
void scenario_free(scenario *self);

// Whether an input's name, and its text unless that is NULL, would be read back as they are.
bool scenario_can_say(const char *name, const char *value);

#endif
