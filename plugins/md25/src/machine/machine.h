// A state machine, as read from the rules. Every actor shares it; machine/progress.h is their own.
#ifndef MD25_MACHINE_MACHINE_H
#define MD25_MACHINE_MACHINE_H

#include "bindings/context.h"

enum { NO_STATE = -1, NO_INPUT = -1, NO_REF = 0 };

// Functions and scenes are references in the Lua registry, or NO_REF. An origin is the line on
// which the table was written, as from mdi_origin_of_table.

typedef struct machine_state {
  const char *name;
  uint32_t origin;
  int *variants; // its scenes, each a name or a number
  int variant_count;
  bool is_random; // they are drawn by lot, and not taken in turn
  double rate, fade_length;
  bool once;       // the scene stops at its end even if it loops
  int after;       // a state, or NO_STATE
  double timeout;  // seconds; negative if the state lasts as long as its scene
  double spread;   // seconds by which a visit may last longer, by lot
  const char *cue; // raised on entry; or NULL
  int enter, update;
  int *exits; // the transitions whose `from` covers it, in order
  int exit_count;
} machine_state;

// `when` or `unless`. It has an input or a function, or neither if it was left out.
typedef struct condition {
  int input, function;
} condition;

typedef struct transition {
  uint32_t origin;
  int *from; // NULL if it was left out
  int from_count, to;
  int event; // which of the machine's `events`, or NO_INPUT
  condition when, unless;
  bool has_at;
  const char *at_cue;   // NULL if `at` is a number or was left out
  double at_seconds;    // into the state, if there is no at_cue
  const char *wait_key; // if it has both `on` and `at`: its key in state.NAME.waiting
} transition;

// An input that some transition is `on`, with its happenings that the running tick has yet to use.
typedef struct machine_event {
  int input;
  int next, count;
  double times[MAX_HAPPENINGS]; // earliest first
} machine_event;

// The keys of `state` that a machine reads on every tick: its own, and then those within that.
enum { KEY_MACHINE, KEY_STATE, KEY_SINCE, KEY_STARTED, KEY_VARIANTS, KEY_COUNT };

typedef struct machine {
  const char *name;
  const char *key;  // in `state`: its name, unless other rules have taken that
  const part *part; // NULL for the whole rig
  uint32_t origin;  // of its first declaration
  machine_state *states;
  transition *transitions; // in the order that they are tried
  machine_event *events;
  int state_count, transition_count, event_count;
  int keys[KEY_COUNT]; // references to them as Lua's strings, which are quicker to look up
  int numbers;         // a reference to a table of each state's number, by name
} machine;

static inline bool is_given(condition c) {
  return c.input != NO_INPUT || c.function != NO_REF;
}

static inline bool has_condition(const transition *t) {
  return is_given(t->when) || is_given(t->unless);
}

// Whether the transition's `from` covers a state.
static inline bool leaves(const transition *t, int state) {
  if (!t->from) return state != t->to || t->event != NO_INPUT;
  for (int i = 0; i < t->from_count; i++) {
    if (t->from[i] == state) return true;
  }
  return false;
}

#endif
