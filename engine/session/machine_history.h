// What an actor's machines decided in each tick, copied so that it outlasts the tick and the rules.
// Ticks share whatever has not changed between them.
#ifndef ENGINE_MACHINE_HISTORY_H
#define ENGINE_MACHINE_HISTORY_H

#include "play/simulation.h"

// A machine, as the rules declare it.
typedef struct machine_chart {
  int users;
  uint64_t serial; // which no other chart has had
  char *name, **states;
  md25_transition *transitions; // with no decisions, which each moment has for itself
  int state_count, transition_count;
} machine_chart;

// A machine, just after a tick.
typedef struct machine_moment {
  int users;
  machine_chart *chart;
  int state, taken; // as in md25_machine_report
  double since;
  int last;                  // the latest transition taken, in this tick or an earlier; or -1
  int last_from;             // the state that it left
  md25_decision decisions[]; // one for each transition
} machine_moment;

// A zeroed one is empty.
typedef struct machine_list {
  machine_moment **items;
  int count;
} machine_list;

// Call it after a tick, with the list of the last one that was stored.
machine_list machine_list_capture(const simulation *local, const machine_list *before);
void machine_list_free(machine_list *self);

// NULL if there is none of that name.
const machine_moment *machine_list_find(const machine_list *self, const char *name);

// Whether any of them took a transition or dropped an event.
bool machine_list_is_eventful(const machine_list *self);

// The name of an event that the tick dropped, or NULL.
const char *machine_dropped_event(const machine_moment *self);

bool machine_is_eventful(const machine_moment *self);

#endif
