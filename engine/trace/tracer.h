// A session as a table, tick by tick.
#ifndef ENGINE_TRACER_H
#define ENGINE_TRACER_H

#include "session/session.h"
#include "trace/row.h"

typedef enum trace_kind {
  TRACE_POSES,   // a row for each visible part
  TRACE_CHANGES, // those of the same rows where a scene starts
  TRACE_CUES
} trace_kind;

// Decimals: for times and weights, and for places and angles.
enum { TRACE_FINE = 6, TRACE_COARSE = 4 };

// Where a run ends unless the user says otherwise: a second past the scenario.
double tracer_usual_end(const session *run);

// Runs the session up to `seconds`. Returns false if the sink stopped it, or after reporting an
// error; a request to stop before the end is one.
bool tracer_run(session *run, trace_kind kind, double seconds, row_sink *sink, void *user);

#endif
