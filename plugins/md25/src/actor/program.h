// A rule file running for one character, and the actors that it animates.
#ifndef MD25_ACTOR_PROGRAM_H
#define MD25_ACTOR_PROGRAM_H

#include "actor/sleep.h"
#include "mixer/cues.h"
#include "mixer/mixer.h"
#include "pose/anim_state.h"
#include "sandbox/upvalue_check.h"

#include <string.h>

enum { MAX_INPUTS = 256, MAX_INPUT_TEXT = 255 };

// Seconds: the time of an event that has yet to happen, so that its age is always large.
#define LONG_AGO (-1e9)

typedef struct input_value {
  double number; // a number, a flag as 0 or 1, or an event's latest time
  union {
    int64_t count; // of an event; for a number or a flag, 1 once the host has set it
    char *text;    // owned; NULL stands for the default
  };
} input_value;

input_value mdi_default_input(const md25_input_info *info);

// By its bits, since rules can tell 0 from -0.
static inline bool is_same_number(double a, double b) {
  uint64_t bits[2];
  memcpy(bits, (double[]){a, b}, sizeof bits);
  return bits[0] == bits[1];
}

typedef struct actor {
  anim_state anim;
  input_value *inputs;
  uint64_t random;
  double last_tick;
  rest rest;
  size_t state_bytes; // roughly, as of the last mdi_weigh_states
  int state;          // a reference in the Lua registry, or LUA_NOREF before the first tick
  bool started;
  bool inspected; // its slots note the lines that chose them
  bool reloaded;  // its next tick is the first under these rules
  bool halted;    // it passed a limit, and its rules will not run again
} actor;

// Takes a cue. `part_name` is NULL if a rule raised it, and then `name` is only lent.
typedef void script_cue_sink(void *context, const char *name, const char *part_name, double time);

typedef struct script {
  sandbox box;
  arena memory;
  const md25_character *character;
  md25_input_info *inputs;
  int input_count;
  int actor_count, most_actors;
  int needs_unmet;
  bool crowded; // a tick ran out of memory that was already taken, perhaps by other actors
  watch watch;

  // References in the Lua registry. One set of proxies serves every actor in turn.
  int rig_proxy, input_proxy, state_proxy;
  int prefix_lists; // by track, from 1
  int input_tables, state_defaults, state_metatable, state_guard;
  int updates; // a list of functions, from the base rules to the file itself

  // What `input` shows, which is whatever the last actor to tick had. Its texts belong to Lua.
  input_value *shown;
  double shown_time;
  bool noting_reads;

  // The tick in progress.
  actor *current;
  mixer mixer;
  uint64_t prefixed; // a bit for each track that has been given prefixes
  script_cue_sink *take_cue;
  void *cue_context;
} script;

// Returns s->input_count if the rules declare no such input.
static inline int find_input(const script *s, const char *name) {
  int index = 0;
  while (index < s->input_count && strcmp(s->inputs[index].name, name) != 0) index++;
  return index;
}

static inline script *script_of(lua_State *L) {
  return sandbox_of(L)->owner;
}

// Loads `path`, or the character's own rules if it is NULL. `s` must not move while it is open.
// Returns false after reporting an error; close it anyway.
bool mdi_script_open(script *s, const md25_host *host, const md25_character *character,
                     const char *path);
void mdi_script_close(script *s);

// NULL if memory runs out.
actor *mdi_actor_new(script *s, uint64_t seed);
void mdi_actor_delete(script *s, actor *a);
void mdi_drop_state(script *s, actor *a);

// Its rules will not run again, and its state is freed.
void mdi_halt(script *s, actor *a);

// Whether what the rules hold on to leaves them too little memory. It collects the garbage.
bool mdi_is_short_of_memory(script *s);

// Sets `state_bytes` in each actor that next(context) gives, until that is NULL.
void mdi_weigh_states(script *s, actor *(*next)(void *context), void *context);

// A copy of an actor of other rules, which may be for another character. Whatever has a name that
// both know is kept. Returns NULL after reporting an error.
actor *mdi_actor_carry(script *s, const script *from, const actor *original);

// As md25_actor_save.
int mdi_save_actor(script *s, actor *a, void *bytes, size_t capacity);

// Makes a new actor. Returns NULL after reporting an error.
actor *mdi_restore_actor(script *s, const void *bytes, size_t size);

bool mdi_read_state(script *s, actor *a, const char *key, md25_value *value);
void mdi_describe_state(script *s, actor *a, char *text, size_t capacity);

// Runs an actor's rules once, and hands its cues to s->take_cue. Returns false if they failed.
// Afterwards a->rest says when they must next run, and s->crowded whether memory must be freed.
bool mdi_script_tick(script *s, actor *a, double now);

// For a tick on which they need not: hands on the cues since a->last_tick.
void mdi_script_coast(script *s, actor *a, double now);

// While the rules rest, no cue comes before this.
double mdi_next_cue_time(const actor *a, double now);

#endif
