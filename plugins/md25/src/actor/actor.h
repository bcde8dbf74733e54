// An actor: one character's inputs, state and animation, under a program.
#ifndef MD25_ACTOR_ACTOR_H
#define MD25_ACTOR_ACTOR_H

#include "actor/program.h"
#include "actor/sleep.h"
#include "machine/trace.h"

typedef struct actor {
  struct actor *previous, *next;   // among the program's
  size_t state_bytes;              // an estimate, made only when memory runs short
  md25_bone_control *control_room; // for both steps' bone controls; NULL until it has one
  trace_list *traces;              // of its machines; NULL until it is inspected
  program *program;
  anim_state anim;
  double last_tick;         // seconds, on its own clock
  double previous_tick;     // the time of the step before that; infinite if there was none
  anim_state previous_anim; // as that step left it; see actor/previous_step.h
  ended_list ended;
  happening_list happenings;           // of its events, since its last tick that succeeded
  uint64_t random;                     // the state of its math.random
  uint64_t signalled[MAX_INPUTS / 64]; // a bit for each event that has come since the last step
  int state;                           // its place in program.states; 0 before its first tick
  bool unchanged; // since previous_anim was copied, so a sleeper need not copy it again
  bool started;   // a tick has succeeded
  bool inspected; // its slots record the lines that chose them, and its machines are traced
  bool reloaded;  // its next tick is the first under this program
  bool halted;    // it passed a limit, and its rules will not run again
  // Setting an input touches only these two, so they share a line of the cache.
  sleep_state sleep;
  input_value inputs[]; // one for each that the program declares
} actor;

// Returns NULL after reporting that memory has run out.
actor *mdi_actor_new(program *rules, uint64_t seed);
void mdi_actor_delete(actor *a);

// Call it before a bone control is added to either of its steps. Room for them is as large as the
// rest of an actor, and few have any. Returns false if memory has run out.
bool mdi_make_room_for_controls(actor *a);

// Its rules will not run again, and its state is freed.
void mdi_actor_halt(actor *a);

// Pushes its state table, or the declared state if it has none yet. It cannot fail.
void mdi_push_state(const actor *a);

// Pops a table, to be the state of an actor that has none. It may raise an error.
void mdi_set_state(actor *a);

#endif
