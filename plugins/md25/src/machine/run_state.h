// A machine in the middle of a tick, and the questions about it that change nothing.
#ifndef MD25_MACHINE_RUN_STATE_H
#define MD25_MACHINE_RUN_STATE_H

#include "machine/progress.h"
#include "machine/trace.h"

#include <math.h>

typedef struct run {
  lua_State *lua;
  rules_context *context;
  machine *machine;
  int progress; // state.NAME, on the stack
  visit visit;
  double now;
  double earliest; // at which the state may end by itself
  int transitions_taken;
  machine_trace *trace; // or NULL
} run;

// Infinite if none is left.
static inline double next_happening(const run *r, const machine_event *event) {
  return event->next < event->count ? fmin(event->times[event->next], r->now) : HUGE_VAL;
}

static inline bool has_happened(const run *r, const transition *t, double time) {
  return next_happening(r, &r->machine->events[t->event]) <= time + INSTANT;
}

// Whether its event has happened, now or in time to wait for its `at`.
static inline bool has_event(const run *r, const transition *t, double time) {
  return has_happened(r, t, time) || mdi_is_waiting(r->lua, r->progress, t);
}

// What can be told of a transition before its turn: MD25_NOT_TRIED if it has to be tried.
static inline md25_verdict screen(const run *r, const transition *t, double time) {
  if (!leaves(t, r->visit.state)) return MD25_NOT_FROM;
  return t->event == NO_INPUT || has_event(r, t, time) ? MD25_NOT_TRIED : MD25_NO_EVENT;
}

#endif
