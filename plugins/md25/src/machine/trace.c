#include "machine/trace.h"

#include "sandbox/errors.h"

// ---- Describing a machine ----------------------------------------------------------------------

static const char *name_of_condition(const rules_context *context, condition c) {
  if (!is_given(c)) return NULL;
  return c.function == NO_REF ? context->inputs[c.input].name : "";
}

static md25_transition describe_transition(const rules_context *context, const machine *m,
                                           const transition *t) {
  place written = mdi_place_of_origin(&context->box, t->origin);
  return (md25_transition){
      .size = sizeof(md25_transition),
      .file = written.file,
      .line = written.line,
      .from = t->from,
      .from_count = t->from_count,
      .to = t->to,
      .on = t->event == NO_INPUT ? NULL : context->inputs[m->events[t->event].input].name,
      .when = name_of_condition(context, t->when),
      .unless = name_of_condition(context, t->unless),
      .cue = t->at_cue,
      .seconds = t->has_at && !t->at_cue ? t->at_seconds : -1};
}

static md25_transition describe_after(const rules_context *context, const machine_state *s,
                                      const int *from) {
  place written = mdi_place_of_origin(&context->box, s->origin);
  return (md25_transition){.size = sizeof(md25_transition),
                           .file = written.file,
                           .line = written.line,
                           .from = from,
                           .from_count = 1,
                           .to = s->after,
                           .seconds = s->timeout,
                           .is_after = true};
}

static bool describe_machine(machine_trace *trace, arena *memory, const rules_context *context,
                             const machine *m) {
  const md25_host *host = context->box.host;
  size_t states = (size_t)m->state_count, most = states + (size_t)m->transition_count;
  const char **names = mdi_arena_allocate(memory, host, states * sizeof *names);
  int *numbers = mdi_arena_allocate(memory, host, states * sizeof *numbers);
  md25_transition *ways = trace->ways = mdi_arena_allocate(memory, host, most * sizeof *ways);
  const md25_transition **list = mdi_arena_allocate(memory, host, most * sizeof(void *));
  trace->reaches = mdi_arena_allocate(memory, host, most * sizeof *trace->reaches);
  trace->afters = mdi_arena_allocate(memory, host, states * sizeof *trace->afters);
  trace->is_judged = mdi_arena_allocate(memory, host, most * sizeof(bool));
  trace->has_come = mdi_arena_allocate(memory, host, most * sizeof(bool));
  if (!names || !numbers || !ways || !list || !trace->reaches || !trace->afters ||
      !trace->is_judged || !trace->has_come)
    return false;

  int count = 0;
  for (; count < m->transition_count; count++)
    ways[count] = describe_transition(context, m, &m->transitions[count]);
  for (int i = 0; i < m->state_count; i++) {
    const machine_state *s = &m->states[i];
    names[i] = s->name;
    numbers[i] = i;
    trace->afters[i] = s->after == NO_STATE ? -1 : count;
    if (s->after != NO_STATE) ways[count++] = describe_after(context, s, &numbers[i]);
  }
  for (int i = 0; i < count; i++) list[i] = &ways[i];
  trace->report = (md25_machine_report){.size = sizeof trace->report,
                                        .name = m->name,
                                        .states = names,
                                        .transitions = list,
                                        .state_count = m->state_count,
                                        .transition_count = count,
                                        .state = NO_STATE};
  return true;
}

// ---- The list ----------------------------------------------------------------------------------

trace_list *mdi_traces_new(const rules_context *context) {
  lua_State *L = context->box.lua;
  lua_rawgeti(L, LUA_REGISTRYINDEX, context->refs.updates);
  int most = (int)lua_rawlen(L, -1);
  arena memory = {0};
  trace_list *traces = mdi_arena_allocate(&memory, context->box.host,
                                          sizeof *traces + (size_t)most * sizeof(machine_trace));
  for (int i = 1; traces && i <= most; i++, lua_pop(L, 1)) {
    if (lua_rawgeti(L, -1, i) == LUA_TLIGHTUSERDATA &&
        !describe_machine(&traces->items[traces->count++], &memory, context, lua_touserdata(L, -1)))
      traces = NULL;
  }
  lua_pop(L, 1);
  if (!traces) {
    mdi_arena_free(&memory, context->box.host);
    return NULL;
  }
  traces->memory = memory;
  mdi_traces_clear(traces);
  return traces;
}

void mdi_traces_free(trace_list *traces, const md25_host *host) {
  if (!traces) return;
  arena memory = traces->memory;
  mdi_arena_free(&memory, host);
}

// ---- A tick ------------------------------------------------------------------------------------

void mdi_traces_clear(trace_list *traces) {
  for (machine_trace *trace = traces->items; trace < traces->items + traces->count; trace++) {
    trace->report.taken = -1;
    for (int i = 0; i < trace->report.transition_count; i++) {
      trace->ways[i].decision = (md25_decision){MD25_NOT_TRIED, trace->report.state, .rival = -1};
      trace->reaches[i] = REACH_NOTHING;
      trace->has_come[i] = false;
    }
  }
}

void mdi_trace_decision(machine_trace *trace, int index, reach reached, md25_decision decision) {
  if (reached < trace->reaches[index]) return;
  decision.dropped = trace->ways[index].decision.dropped;
  trace->ways[index].decision = decision;
  trace->reaches[index] = reached;
  if (decision.verdict == MD25_TAKEN) trace->report.taken = index;
}
