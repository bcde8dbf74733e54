// Saves of a session's actor, from which its recording can be run again. Only as many are kept as
// it takes to reach back over the history.
#ifndef ENGINE_CHECKPOINTS_H
#define ENGINE_CHECKPOINTS_H

#include "session/session.h"

typedef struct checkpoint {
  int64_t ticks; // how many had run; no input for the next had been given
  void *actor;   // as md25_actor_save wrote it
  int size;
  input *inputs; // those that had been given, with no `info`
  char **names;  // of those
  int input_count;
} checkpoint;

// A zeroed one is empty.
typedef struct checkpoints {
  checkpoint *items; // oldest first
  int count;
} checkpoints;

void checkpoints_free(checkpoints *self);

// Call it after each tick of rules that run here. Every few seconds it saves the actor, and forgets
// the saves that are too old to be needed. If the actor cannot be saved, which the plugin reports
// the first time, the older saves stay.
void checkpoints_take(checkpoints *self, const session *run);

// The save to run again from, once `run` has got this far. NULL means from the beginning.
const checkpoint *checkpoints_start(const checkpoints *self, const session *run);

// Replaces the saves after a number of ticks with those of a run from there, and empties `later`.
void checkpoints_replace_after(checkpoints *self, int64_t ticks, checkpoints *later);

// Puts a session that has yet to tick where the saved one was. Returns false, with nothing changed,
// after reporting that the save does not suit its character.
bool checkpoint_restore(const checkpoint *saved, session *run);

#endif
