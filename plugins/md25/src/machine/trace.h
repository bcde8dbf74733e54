// What an inspected actor's machines decided in its last tick, as md25_actor_machine reports it.
// A sleeping actor's trace stays right, since each tick that it skips would repeat that one.
#ifndef MD25_MACHINE_TRACE_H
#define MD25_MACHINE_TRACE_H

#include "machine/machine.h"

// How far a try of a transition got. A tick keeps the latest of those that got furthest.
typedef enum reach { REACH_NOTHING, REACH_STATE, REACH_CAUSE, REACH_TAKEN } reach;

typedef struct machine_trace {
  md25_machine_report report;
  md25_transition *ways; // the report's transitions
  reach *reaches;        // for each of those
  int *afters;           // for each state: its `after` among the report's transitions, or -1
  bool *is_judged;       // for each transition: it has a verdict at the moment being tried
  bool *has_come;        // for each event: a transition with `at` has had it at that moment
} machine_trace;

// One for each machine of the rules, in the order that they run.
typedef struct trace_list {
  arena memory; // which holds the list too
  int count;
  machine_trace items[];
} trace_list;

// Returns NULL if memory has run out. It runs no Lua.
trace_list *mdi_traces_new(const rules_context *context);

// NULL is ignored.
void mdi_traces_free(trace_list *traces, const md25_host *host);

// Forgets the decisions of the last tick.
void mdi_traces_clear(trace_list *traces);

// Records a try of one of the report's transitions, unless an earlier try got further.
void mdi_trace_decision(machine_trace *trace, int index, reach reached, md25_decision decision);

#endif
