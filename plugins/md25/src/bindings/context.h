// What the bindings share: one rule file's Lua state, and the tick that is running in it.
#ifndef MD25_BINDINGS_CONTEXT_H
#define MD25_BINDINGS_CONTEXT_H

#include "bindings/happenings.h"
#include "bindings/rig/name_cache.h"
#include "mixer/mixer.h"
#include "pose/anim_state.h"
#include "sandbox/sandbox.h"

enum { MAX_INPUTS = 256, MAX_INPUT_TEXT = 255 };

typedef struct input_value {
  double number; // a number, a flag as 0 or 1, or an event's latest time
  union {
    int64_t count; // of an event; for a number or a flag, 1 once the host has set it
    char *text;    // owned; NULL stands for the default
  };
} input_value;

// A flag is kept as a number, and either can be given for the other.
static inline md25_value_type stored_type(const md25_input_info *info) {
  return info->type == MD25_FLAG ? MD25_NUMBER : info->type;
}

// Where cues go. `part_name` is NULL if a rule raised the cue, and then `name` is only lent.
typedef struct cue_output {
  void (*add)(void *user, const char *name, const char *part_name, double time);
  void *user;
} cue_output;

// The actor whose rules are running, and what they have done so far in this tick.
typedef struct running_tick {
  anim_state *anim;
  const input_value *inputs;
  bool note_lines; // slots are to record the Lua line that chose their scene
  cue_output cues;
  double cue_time;      // of a cue that gives none: the tick's, but in a state's `enter`, its start
  uint64_t prefixed;    // a bit for each track that has been given prefixes
  uint64_t inputs_read; // by input_bit; complete only if mdi_show_inputs was told to track reads
  uint64_t inputs_tested;      // likewise: numbers of which it mattered only whether they were 0
  bool may_have_changed_state; // a function of the rules has run, or a machine has moved on
  happening_list *happenings;
} running_tick;

// References in the Lua registry.
typedef struct context_refs {
  int rule_sets;         // a list of the tables of rules, each once and after all that it extends
  int updates;           // a list of the functions and machines to run in a tick, in order
  int state_defaults;    // the declared state
  int rig, input, state; // update's arguments. One set of proxies serves every actor in turn
  int settings;          // its fourth argument
  int setting_functions; // a list of the functions in it
  int setting_sources;   // by a setting's name, the number of the last file that gave it
  int input_tables, prefix_lists; // each private to its binding
} context_refs;

// Made only for a tool that asks; see setting_list.h.
typedef struct setting_list {
  md25_setting *items;
  int count, capacity;
  bool is_made;
} setting_list;

typedef struct rules_context {
  sandbox box;
  arena memory;
  const md25_character *character;
  md25_input_info *inputs; // as declared
  int input_count;
  int needs_unmet; // how many scenes or parts in `needs` the character lacks
  name_cache names;
  struct prefix_list *prefixes; // scene_names.h's, one for each track
  const char **option_keys;     // options.c's
  context_refs refs;
  struct shown_inputs *shown; // input.c's
  running_tick tick;
  mixer mixer;
  setting_list setting_list;
} rules_context;

static inline rules_context *context_of(lua_State *L) {
  return sandbox_of(L)->owner;
}

// Returns context->input_count if the rules declare no such input.
static inline int find_input(const rules_context *context, const char *name) {
  int index = 0;
  while (index < context->input_count && strcmp(context->inputs[index].name, name) != 0) index++;
  return index;
}

// Past 64 inputs, several share a bit. At worst that wakes an actor needlessly.
static inline uint64_t input_bit(int index) {
  return (uint64_t)1 << index % 64;
}

// For slot.origin: the Lua line that chooses a scene, or 0 if nobody is inspecting the actor.
static inline uint32_t origin_of_call(lua_State *L) {
  return context_of(L)->tick.note_lines ? mdi_choosing_origin(L) : 0;
}

#endif
