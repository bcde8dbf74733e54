// Random state machines, as Lua text and as a plain model that is run by brute force. The model
// counts time in whole beats, and looks at every one.
#ifndef TEST_MODEL_MACHINE_H
#define TEST_MODEL_MACHINE_H

#include "files.h"

enum { BEATS = 1440 }; // in a second
enum { EVENTS = 3, FLAGS = 2, MOST_STATES = 6, MOST_TRANSITIONS = 8, NONE = -1 };

extern const char model_sidecar[]; // its scenes are s0, s1 and so on

typedef struct model_state {
  int scenes[2], scene_count;
  double rate, fade;
  int after, timeout; // or NONE
  bool has_cue;       // named as the state is
} model_state;

typedef struct model_transition {
  unsigned from; // a bit for each state; 0 if left out
  int to, on, when, unless;
  bool at_cue;
} model_transition;

typedef struct model_machine {
  char name; // its states are that letter and a digit
  model_state states[MOST_STATES];
  model_transition transitions[MOST_TRANSITIONS];
  int state_count, transition_count;

  int state, scene, since; // `state` is NONE before the first beat, and `scene` if it has none
  int visits, entries[MOST_STATES];
  bool waiting[EVENTS];
  int taken; // by the last advance: a transition, or else transition_count and up for each `after`
} model_machine;

// The host's inputs are the events e0 to e2 and the flags f0 and f1.
typedef struct model_beat {
  int time;
  bool is_tick;
  int happenings[EVENTS];
  bool flags[FLAGS]; // as at the next tick
} model_beat;

// It uses e0 and e1, and the flags if `with_conditions`.
model_machine random_machine(bool with_conditions);

// It rests in a state with no scene, until e2 happens.
model_machine random_overlay(void);

// The machine's Lua table. The text lasts until the next call.
const char *machine_text(const model_machine *m);

// Takes the next transition of a beat, and uses up its happening. Returns false if there is none.
bool advance_model(model_machine *m, model_beat *beat);

// What a tick has made of each transition, and then of each `after`. Times are in beats.
typedef struct model_reasons {
  md25_decision decisions[MOST_TRANSITIONS + MOST_STATES];
  int ranks[MOST_TRANSITIONS + MOST_STATES];
  int count, taken;
} model_reasons;

// As advance_model, and adds why to the reasons, which are zeroed for each tick.
bool advance_and_explain(model_machine *m, model_beat *beat, model_reasons *reasons);

// The name of the cue that the state's scene is on at that very beat, or NULL.
const char *model_cue(const model_machine *m, int time);

#endif
