// Noticing when a part starts a scene: another one, or the same one afresh.
#ifndef ENGINE_STARTS_H
#define ENGINE_STARTS_H

#include "session/session.h"

typedef struct part_history {
  bool seen, restarted; // since it was last asked about
  int frame;
  float weight;            // of `frame`
  md25_slot_report before; // `frame` at the time of a tick, before its rules ran
} part_history;

typedef struct starts {
  part_history parts[MOST_SLOTS][MD25_MAX_PARTS];
} starts;

// The caller frees it.
starts *starts_create(void);

// Takes the place of session_tick.
bool starts_tick(starts *self, session *run);

// Whether a part has started a scene since the last call for it.
bool starts_take(starts *self, const session *run, const posed_actor *seen, const md25_part *part);

#endif
