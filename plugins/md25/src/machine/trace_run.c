#include "machine/trace_run.h"

static double host_time(const run *r, double time) {
  return time - r->context->tick.anim->clock_offset;
}

static md25_decision decision_of(const run *r, md25_verdict verdict, double time) {
  bool is_timed = verdict == MD25_TOO_EARLY || verdict == MD25_OVERTAKEN || verdict == MD25_TAKEN;
  return (md25_decision){verdict, r->visit.state, -1, .time = is_timed ? host_time(r, time) : 0};
}

// What can be told of a transition before its turn: MD25_NOT_TRIED if it has to be tried.
static md25_verdict screen(const run *r, const transition *t, double time) {
  if (!leaves(t, r->visit.state)) return MD25_NOT_FROM;
  return t->event == NO_INPUT || has_event(r, t, time) ? MD25_NOT_TRIED : MD25_NO_EVENT;
}

void mdi_trace_verdict(const run *r, int index, md25_verdict verdict, double time, double due) {
  const transition *t = &r->machine->transitions[index];
  if (verdict == MD25_NOT_TRIED) verdict = screen(r, t, time);
  if (verdict == MD25_NOT_TRIED || verdict == MD25_TAKEN) return; // mdi_trace_change tells of those
  md25_decision decision = decision_of(r, verdict, due);
  int input = verdict == MD25_WHEN_FALSE    ? t->when.input
              : verdict == MD25_UNLESS_TRUE ? t->unless.input
                                            : NO_INPUT;
  if (input != NO_INPUT) decision.value = r->context->tick.inputs[input].number;
  reach reached = verdict == MD25_NO_EVENT ? REACH_STATE : REACH_CAUSE;
  if (verdict == MD25_NOT_FROM && (t->event == NO_INPUT || !has_happened(r, t, time)))
    reached = REACH_NOTHING;
  mdi_trace_decision(r->trace, index, reached, decision);
  r->trace->is_judged[index] = true;
}

void mdi_trace_moment(const run *r, double time, double end) {
  for (int i = 0; i < r->machine->transition_count; i++) {
    r->trace->is_judged[i] = false;
    if (!leaves(&r->machine->transitions[i], r->visit.state))
      mdi_trace_verdict(r, i, MD25_NOT_FROM, time, 0);
  }
  for (int i = 0; i < r->machine->state_count; i++) {
    bool is_current = i == r->visit.state;
    if (r->trace->afters[i] < 0) continue;
    mdi_trace_decision(r->trace, r->trace->afters[i], is_current ? REACH_CAUSE : REACH_NOTHING,
                       decision_of(r, is_current ? MD25_TOO_EARLY : MD25_NOT_FROM, end));
  }
}

static void trace_drop(const run *r, int event) {
  for (int i = 0; i < r->machine->transition_count; i++) {
    if (r->machine->transitions[i].event == event) r->trace->ways[i].decision.dropped = true;
  }
}

static bool is_awaited(const run *r, int event) {
  for (int i = 0; i < r->machine->transition_count; i++) {
    const transition *t = &r->machine->transitions[i];
    if (t->event == event && is_waiting(r, t)) return true;
  }
  return false;
}

void mdi_trace_unused_events(const run *r, double time) {
  for (int i = 0; i < r->machine->event_count; i++) {
    bool has_come =
        r->trace->has_come[i] || next_happening(r, &r->machine->events[i]) <= time + INSTANT;
    if (has_come && !is_awaited(r, i)) trace_drop(r, i);
    r->trace->has_come[i] = false;
  }
}

void mdi_trace_visit(const run *r) {
  r->trace->report.state = r->visit.state;
  r->trace->report.since = host_time(r, r->visit.since);
}

// It overtakes those that have had no verdict at this moment. Events that wait for another are
// lost.
void mdi_trace_change(const run *r, int taken, double time) {
  const machine *m = r->machine;
  md25_decision overtaken = decision_of(r, MD25_OVERTAKEN, time);
  overtaken.rival = taken;
  for (int i = taken + 1; i < m->transition_count; i++)
    mdi_trace_verdict(r, i, MD25_NOT_TRIED, time, 0);
  for (int i = 0; i < m->transition_count; i++) {
    if (!r->trace->is_judged[i]) mdi_trace_decision(r->trace, i, REACH_CAUSE, overtaken);
  }
  int after = r->trace->afters[r->visit.state];
  if (after >= 0) mdi_trace_decision(r->trace, after, REACH_CAUSE, overtaken);
  mdi_trace_decision(r->trace, taken, REACH_TAKEN, decision_of(r, MD25_TAKEN, time));

  int served = NO_INPUT;
  if (taken < m->transition_count && is_waiting(r, &m->transitions[taken]))
    served = m->transitions[taken].event;
  for (int i = 0; i < m->event_count; i++) {
    if (i != served && is_awaited(r, i)) trace_drop(r, i);
  }
}
