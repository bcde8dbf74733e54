// The inside of a world.
#ifndef MD25_WORLD_WORLD_H
#define MD25_WORLD_WORLD_H

#include "rules/script.h"
#include "wire/sender.h"

struct md25_rules {
  script script;
  md25_world *world;
  md25_rules *next;
  // For each of the world's inputs that existed when it loaded, its own number for that, or -1.
  int *input_by_id;
  uint32_t id_count;
};

// A place for an actor. Its generation goes up each time that it is filled.
typedef struct seat {
  actor *occupant;
  md25_rules *rules;
  uint32_t generation;
  int next_free; // plus 1
  bool stepped;
  sender *sender; // NULL until the actor is first encoded
} seat;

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
  seat *seats;
  int seat_count, seat_capacity;
  int first_free; // a seat plus 1, or 0
  cue_record *cues;
  int cue_count, cue_capacity;
  double now;          // of the last step
  md25_actor stepping; // whose cues are coming in
  bool lost_cues;
};

// NULL if the actor has been destroyed, or never was.
static inline seat *seat_of(const md25_world *world, md25_actor id) {
  if (!world || id.index >= (uint32_t)world->seat_count) return NULL;
  seat *found = &world->seats[id.index];
  return found->occupant && found->generation == id.generation ? found : NULL;
}

void mdi_report_no_memory(const md25_host *host);

#endif
