// What a run tells its trace, if it has one. None of this calls a rule, changes the actor or is
// charged to the tick's budget.
#ifndef MD25_MACHINE_TRACE_RUN_H
#define MD25_MACHINE_TRACE_RUN_H

#include "machine/run_state.h"

// The machine has entered a state, or resumed it.
void mdi_trace_visit(const run *r);

// The exits are about to be tried at `time`, of a state that ends at `end`.
void mdi_trace_moment(const run *r, double time, double end);

// A transition has had its turn at `time`. `due` is when it opens, if it was too early.
void mdi_trace_verdict(const run *r, int index, md25_verdict verdict, double time, double due);

// One of the report's transitions is about to be taken.
void mdi_trace_change(const run *r, int taken, double time);

// The happenings up to `time` are about to be dropped, but for those that now wait.
void mdi_trace_unused_events(const run *r, double time);

#endif
