// The inside of a world.
#ifndef MD25_WORLD_WORLD_H
#define MD25_WORLD_WORLD_H

#include "actor/previous_step.h"
#include "mixer/cues.h"
#include "wire/sender.h"

#include <math.h>

struct md25_rules {
  program *program;
  program *pending; // during a reload: the one that will replace it
  const char *path; // NULL for the character's own
  md25_world *world;
  md25_rules *next;
};

// What an md25_actor's index leads to. Its generation goes up each time that it gets an actor.
typedef struct actor_entry {
  double due; // a step before this time can pass over the actor; see mdi_next_tick_due
  md25_rules *rules;
  actor *actor;   // NULL while the entry is free
  actor *pending; // during a reload: the one that will replace it
  uint32_t generation;
  int next_free;     // an entry's index plus 1, or 0
  double first_step; // the time of the first since it was made or restored; NaN until then
  sender *sender;    // NULL until the actor is first encoded
  void *user;        // the host's
} actor_entry;

typedef struct cue_record {
  md25_cue cue;
  int order;                   // of raising, which breaks ties
  char name[MAX_CUE_NAME + 1]; // if a rule raised it
} cue_record;

typedef struct cue_array {
  cue_record *items;
  int count, capacity;
} cue_array;

// A name that has been given an md25_input.
typedef struct named_input {
  const char *name;
  bool is_checked; // against every rule set, since the last reload
  bool reported;   // the host has been warned that no rules declare it
} named_input;

// The times of a world's last step, and of the latest that was earlier.
typedef struct step_times {
  double previous, last;
} step_times;

struct md25_world {
  md25_host host;
  arena memory;
  uint32_t first_id; // where its inputs' ids and its entries' generations start; see world.c
  bool reported_foreign_input;
  md25_rules *rules;   // a list
  named_input *inputs; // by id, less first_id
  int input_count, input_capacity;
  actor_entry *entries;
  int entry_count, entry_capacity;
  int first_free;          // an entry's index plus 1, or 0
  cue_array cues;          // of the last step
  cue_array early_cues;    // of earlier steps, for new actors that may soon be encoded
  bool lost_cues;          // in the last step, for want of memory
  md25_actor stepping;     // the actor whose cues are being added
  bool has_restored;       // an actor has been restored since the last step
  int awake_count;         // of the actors whose rules ran in the last step
  double now, interval;    // the last step's time, and how long after the one before it came
  double previous_step;    // the time of the latest step that was earlier than `now`
  md25_part_report report; // the last that was asked for
  override_list overrides; // of settings, for the rules that it loads from now on
};

#define NO_FILE ((place){"md25", 0})

// NULL if the actor has been destroyed, or never was.
static inline actor_entry *entry_of(const md25_world *world, md25_actor id) {
  if (!world || id.index >= (uint32_t)world->entry_count) return NULL;
  actor_entry *entry = &world->entries[id.index];
  return entry->actor && entry->generation == id.generation ? entry : NULL;
}

static inline bool has_stepped(const actor_entry *entry) {
  return !isnan(entry->first_step);
}

// Makes the actor's rules run on the next step.
static inline void wake_entry(actor_entry *entry) {
  mdi_wake(&entry->actor->sleep);
  entry->due = -HUGE_VAL;
  if (entry->sender) mdi_sender_note_change(entry->sender);
}

static inline step_times last_steps(const md25_world *world) {
  return (step_times){world->previous_step, world->now};
}

static inline bool was_passed_over(const actor_entry *entry, step_times steps) {
  const actor *a = entry->actor;
  return has_stepped(entry) && !a->halted && a->last_tick != actor_time(&a->anim, steps.last);
}

// Brings an actor's times up to those steps, if they passed over it. It was asleep then, so its
// animation was the same at both.
static inline void catch_up(const actor_entry *entry, step_times steps) {
  if (!was_passed_over(entry, steps)) return;
  actor *a = entry->actor;
  set_previous_step(a, actor_time(&a->anim, steps.previous));
  a->last_tick = actor_time(&a->anim, steps.last);
}

static inline void report_no_memory(const md25_host *host) {
  mdi_report(host, MD25_ERROR, NO_FILE, "out of memory");
}

#endif
