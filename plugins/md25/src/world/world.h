// The inside of a world.
#ifndef MD25_WORLD_WORLD_H
#define MD25_WORLD_WORLD_H

#include "actor/program.h"
#include "wire/sender.h"

#include <math.h>

// One loading of a rule file.
typedef struct edition {
  script script;
  // For each of the world's inputs that existed when it loaded, its own number for that, or -1.
  int *input_by_id;
  uint32_t id_count;
} edition;

struct md25_rules {
  edition *running;
  edition *proposed; // during a reload
  const char *path;  // NULL for the character's own
  md25_world *world;
  md25_rules *next;
};

// A place for an actor. Its generation goes up each time that it is filled.
typedef struct actor_entry {
  double due; // nothing needs doing on a step before this
  actor *actor;
  actor *pending; // during a reload
  md25_rules *rules;
  uint32_t generation;
  int next_free;     // plus 1
  double first_step; // NaN before that
  sender *sender;    // NULL until the actor is first encoded
} actor_entry;

typedef struct cue_record {
  md25_cue cue;
  int order;                   // of raising, which breaks ties
  char name[MAX_CUE_NAME + 1]; // if a rule raised it
} cue_record;

struct md25_world {
  md25_host host;
  arena memory;
  md25_rules *rules;
  const char **input_names; // by id, less 1
  int input_count, input_capacity;
  actor_entry *entries;
  int entry_count, entry_capacity;
  int first_free; // a seat plus 1, or 0
  cue_record *cues;
  int cue_count, cue_capacity;
  cue_record *early_cues; // of new actors with no sender yet, in case they are about to get one
  int early_count, early_capacity;
  int awake_count;      // of the actors whose rules ran in the last step
  double now, interval; // the last step's time, and how long after the one before it came
  md25_actor stepping;  // whose cues are coming in
  bool lost_cues;
  md25_part_report report; // the last that was asked for
};

// NULL if the actor has been destroyed, or never was.
static inline actor_entry *entry_of(const md25_world *world, md25_actor id) {
  if (!world || id.index >= (uint32_t)world->entry_count) return NULL;
  actor_entry *found = &world->entries[id.index];
  return found->actor && found->generation == id.generation ? found : NULL;
}

static inline bool has_stepped(const actor_entry *at) {
  return !isnan(at->first_step);
}

// Its rules will run on the next step.
static inline void wake(actor_entry *at) {
  at->due = at->actor->rest.until = -HUGE_VAL;
  at->actor->rest.state_hash = 0;
}

// An actor that has slept has missed nothing up to the step at `time`.
static inline void catch_up(const actor_entry *at, double time) {
  if (at->actor->rest.skipped) at->actor->last_tick = time;
}

static inline script *script_in(const actor_entry *at) {
  return &at->rules->running->script;
}

// Returns NULL after reporting an error.
edition *mdi_open_edition(md25_world *world, const md25_character *character, const char *path);
void mdi_close_edition(md25_world *world, edition *e); // NULL is ignored

// A script_cue_sink, whose context is the world.
void mdi_take_cue(void *context, const char *name, const char *part_name, double time);

// For rules whose script is `crowded`.
void mdi_stop_hoarders(md25_world *world, const md25_rules *rules);

void mdi_report_no_memory(const md25_host *host);

#endif
