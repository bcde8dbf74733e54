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
  bool in_span;         // the mixer has a span open for the visit
  machine_trace *trace; // or NULL
} run;

// As fmin and fmax, which are calls into libm, for times that are never NaN.
static inline double earlier(double a, double b) {
  return a < b ? a : b;
}

static inline double later(double a, double b) {
  return a > b ? a : b;
}

// Infinite if none is left.
static inline double next_happening(const run *r, const machine_event *event) {
  return event->next < event->count ? earlier(event->times[event->next], r->now) : HUGE_VAL;
}

static inline bool has_happened(const run *r, const transition *t, double time) {
  return next_happening(r, &r->machine->events[t->event]) <= time + INSTANT;
}

static inline bool is_waiting(const run *r, const transition *t) {
  return t->wait_key && mdi_is_waiting(r->lua, r->progress, t);
}

// Whether its event has happened, now or in time to wait for its `at`.
static inline bool has_event(const run *r, const transition *t, double time) {
  return has_happened(r, t, time) || is_waiting(r, t);
}

#endif
