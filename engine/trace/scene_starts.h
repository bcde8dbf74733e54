// Noticing when a part starts a scene: another one, or the same one afresh.
#ifndef ENGINE_SCENE_STARTS_H
#define ENGINE_SCENE_STARTS_H

#include "session/session.h"

typedef struct part_history {
  bool seen;      // starts_poll has been called for the part
  bool restarted; // its scene, since the last such call
  int frame;
  float weight;            // of `frame`
  md25_slot_report before; // the part's first slot, just before the rules ran on this tick
} part_history;

typedef struct starts {
  part_history parts[MOST_SLOTS][MD25_MAX_PARTS];
} starts;

// The caller frees it.
starts *starts_create(void);

// Call this in place of session_tick. It compares the slots before and after, to see restarts.
bool starts_tick(starts *self, session *run);

// Whether a part has started a scene since the last call for it.
bool starts_poll(starts *self, const session *run, const posed_actor *seen, const md25_part *part);

#endif
