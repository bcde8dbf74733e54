// Where an actor is in a machine. All of that is plain data in state.NAME, so that it is saved,
// reloaded and watched for sleep as any state is:
//
//   state, since   the current state's name, and when it began
//   started        false until the first state has been entered
//   variants       by state: which of its scenes its latest entry took, from 1
//   luck           from 0 to 1: where the current state's timeout falls, if that is a range
//   seen           by event: its count when the machine last ran
//   played         a bit for each track on which the current state's `update` last played
//   waiting        by transition.wait_key: an event has come, and waits for its `at`
#ifndef MD25_MACHINE_PROGRESS_H
#define MD25_MACHINE_PROGRESS_H

#include "machine/machine.h"

// A state, from one entry to the next.
typedef struct visit {
  int state;   // or NO_STATE
  int variant; // from 0
  double since, luck;
} visit;

// Adds the machine's key to the declared state.
void mdi_declare_progress(lua_State *L, machine *m);

// Pushes state.NAME, from the actor's state at `index`. The rest take its place on the stack.
void mdi_push_progress(lua_State *L, const machine *m, int index);

// NO_STATE before the first tick, and if a reload has removed the state.
visit mdi_current_visit(lua_State *L, const machine *m, int progress);

// Records the entry of a state, and forgets the events that were waiting.
visit mdi_begin_visit(lua_State *L, const machine *m, int progress, int state, double since);

// Records an event's count, and returns the one that was recorded before, or 0.
int64_t mdi_swap_seen(lua_State *L, int progress, const char *event, int64_t count);

uint64_t mdi_played_tracks(lua_State *L, int progress);
void mdi_set_played_tracks(lua_State *L, int progress, uint64_t tracks);

// These take a transition that has a wait_key.
bool mdi_is_waiting(lua_State *L, int progress, const transition *t);
void mdi_set_waiting(lua_State *L, int progress, const transition *t, bool waiting);

#endif
