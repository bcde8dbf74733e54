// A tick walks forward through the moments at which something is due: an event, an `at`, the end
// of the state, and last the tick's own time. At each it takes transitions until none applies.
#include "machine/run.h"

#include "bindings/input.h"
#include "machine/scenes.h"
#include "machine/trace_run.h"
#include "sandbox/limits.h"

#include <math.h>

static const machine_state *current_state(const run *r) {
  return &r->machine->states[r->visit.state];
}

// The current state's nth exit.
static const transition *exit_at(const run *r, int n) {
  return &r->machine->transitions[current_state(r)->exits[n]];
}

// ---- Calling the rules -------------------------------------------------------------------------

// Leaves its result on the stack. Only a state's functions get the rig.
static void call(const run *r, int function, bool with_rig) {
  r->context->tick.may_have_changed_state = true;
  const context_refs *refs = &r->context->refs;
  const int refs_in_order[] = {refs->rig, refs->input, refs->state, refs->settings};
  lua_rawgeti(r->lua, LUA_REGISTRYINDEX, function);
  for (int i = with_rig ? 0 : 1; i < COUNT_OF(refs_in_order); i++)
    lua_rawgeti(r->lua, LUA_REGISTRYINDEX, refs_in_order[i]);
  lua_call(r->lua, with_rig ? 4 : 3, 1);
}

static void call_if_given(const run *r, int function) {
  if (function == NO_REF) return;
  call(r, function, true);
  lua_pop(r->lua, 1);
}

static bool is_true(const run *r, condition c) {
  if (c.function == NO_REF) {
    running_tick *tick = &r->context->tick;
    tick->inputs_tested |= input_bit(c.input);
    if (r->trace) tick->inputs_read |= input_bit(c.input); // a trace shows the number itself
    return tick->inputs[c.input].number != 0;
  }
  call(r, c.function, false);
  bool answer = lua_toboolean(r->lua, -1);
  lua_pop(r->lua, 1);
  return answer;
}

// ---- Events ------------------------------------------------------------------------------------

// A tick that fails leaves its happenings fresh, but the machine may have used them already.
static void gather_happenings(const run *r, machine_event *event) {
  event->next = event->count = 0;
  r->context->tick.inputs_read |= input_bit(event->input);
  if (r->context->tick.happenings->count == 0) return;
  event->count = mdi_fresh_times(r->context, event->input, event->times);
  if (event->count == 0) return;
  r->context->tick.may_have_changed_state = true;
  int64_t total = r->context->tick.inputs[event->input].count;
  int64_t unseen =
      total - mdi_swap_seen(r->lua, r->progress, r->context->inputs[event->input].name, total);
  if (unseen < event->count) event->next = event->count - (int)unseen;
}

// ---- What is due -------------------------------------------------------------------------------

static double end_of_state(const run *r) {
  if (current_state(r)->after == NO_STATE) return HUGE_VAL;
  return later(mdi_end_of_visit(r->lua, r->machine, r->visit), r->earliest);
}

// From when a transition may be taken. With no `at`, that is from the start of the state.
static double opening_time(const run *r, const transition *t) {
  return t->has_at ? mdi_time_of_at(r->lua, r->machine, r->visit, t) : r->visit.since;
}

// When time alone next gives cause to try an exit; infinite if it does not.
static double time_due(const run *r, const transition *t) {
  if (t->event != NO_INPUT) return is_waiting(r, t) ? opening_time(r, t) : HUGE_VAL;
  double opening = opening_time(r, t);
  if (!has_condition(t)) return later(opening, r->earliest);
  return opening > r->now + INSTANT ? opening : HUGE_VAL; // a condition acts only at a tick
}

static double next_due(const run *r) {
  const machine *m = r->machine;
  double due = end_of_state(r);
  for (int i = 0; i < current_state(r)->exit_count; i++)
    due = earlier(due, time_due(r, exit_at(r, i)));
  for (int i = 0; i < m->event_count; i++) due = earlier(due, next_happening(r, &m->events[i]));
  return later(due, r->visit.since);
}

// ---- Whether a transition applies --------------------------------------------------------------

// `due` is set if it is too early. A condition with no event is not tried between ticks.
static md25_verdict judge(const run *r, const transition *t, double time, double *due) {
  if (t->event != NO_INPUT && !has_event(r, t, time)) return MD25_NO_EVENT;
  if (t->event == NO_INPUT && has_condition(t) && time < r->now) return MD25_NOT_TRIED;
  *due = opening_time(r, t);
  if (*due > time + INSTANT) return MD25_TOO_EARLY;
  if (is_given(t->when) && !is_true(r, t->when)) return MD25_WHEN_FALSE;
  if (is_given(t->unless) && is_true(r, t->unless)) return MD25_UNLESS_TRUE;
  return MD25_TAKEN;
}

// ---- Changing state ----------------------------------------------------------------------------

// Asks for the scene of the state that the tick found, in a span that can be ended or added to.
static void open_resumed_span(run *r) {
  if (r->in_span) return;
  r->in_span = true;
  mdi_mixer_open_span(&r->context->mixer, r->visit.since, false);
  mdi_play_visit(r->lua, r->machine, r->visit);
}

static void enter(run *r, int state, double since) {
  r->context->tick.may_have_changed_state = true;
  r->visit = mdi_begin_visit(r->lua, r->machine, r->progress, state, since);
  r->earliest = since;
  if (r->trace) mdi_trace_visit(r);
  r->in_span = true;
  mdi_mixer_open_span(&r->context->mixer, since, true);
  mdi_play_visit(r->lua, r->machine, r->visit);
  const machine_state *s = current_state(r);
  running_tick *tick = &r->context->tick;
  if (s->cue) {
    r->context->box.had_effect = true;
    tick->cues.add(tick->cues.user, s->cue, NULL, since);
  }
  tick->cue_time = since;
  call_if_given(r, s->enter);
  tick->cue_time = r->context->mixer.now;
}

// `origin` is the line of what caused the change.
static void go_to(run *r, int state, double time, uint32_t origin) {
  if (++r->transitions_taken > MAX_TRANSITIONS_IN_A_TICK) {
    mdi_raise_at(r->lua, (int)(origin % MAX_SOURCES), (int)(origin / MAX_SOURCES),
                 "the machine \"%s\" is over the limit of %d transitions in a tick, going from "
                 "\"%s\" to \"%s\"; look for conditions that undo each other",
                 r->machine->name, MAX_TRANSITIONS_IN_A_TICK, current_state(r)->name,
                 r->machine->states[state].name);
  }
  open_resumed_span(r);
  // The state's `update` will not run in this tick, but what it last played holds until `time`.
  mdi_mixer_carry_on(&r->context->mixer, mdi_played_tracks(r->lua, r->progress));
  mdi_mixer_close_span(&r->context->mixer, time);
  enter(r, state, time);
}

// Returns whether it left the state. At the state's very end, `after` comes before any transition
// that has no `at`.
static bool change_state(run *r, double time) {
  machine *m = r->machine;
  double end = end_of_state(r), due = 0;
  bool has_ended = end <= time + INSTANT;
  if (r->trace) mdi_trace_moment(r, time, end);
  for (int n = 0; n < current_state(r)->exit_count; n++) {
    int i = current_state(r)->exits[n];
    const transition *t = &m->transitions[i];
    md25_verdict verdict = has_ended && !t->has_at ? MD25_NOT_TRIED : judge(r, t, time, &due);
    if (r->trace) mdi_trace_verdict(r, i, verdict, time, due);
    if (verdict != MD25_TAKEN) continue;
    if (r->trace) mdi_trace_change(r, i, time);
    if (t->event != NO_INPUT && !is_waiting(r, t)) m->events[t->event].next++;
    go_to(r, t->to, time, t->origin);
    return true;
  }
  if (!has_ended) return false;
  if (r->trace) mdi_trace_change(r, r->trace->afters[r->visit.state], time);
  go_to(r, current_state(r)->after, time, current_state(r)->origin);
  return true;
}

// Of the happenings that no transition has taken, keeps those that have an `at` still to come.
static void drop_happenings(const run *r, double time) {
  machine *m = r->machine;
  for (int i = 0; i < current_state(r)->exit_count; i++) {
    const transition *t = exit_at(r, i);
    if (!t->wait_key || !has_event(r, t, time)) continue;
    r->context->tick.may_have_changed_state = true;
    mdi_set_waiting(r->lua, r->progress, t, opening_time(r, t) > time + INSTANT);
    if (r->trace) r->trace->has_come[t->event] = true;
  }
  if (r->trace) mdi_trace_unused_events(r, time);
  for (int i = 0; i < m->event_count; i++) {
    while (next_happening(r, &m->events[i]) <= time + INSTANT) m->events[i].next++;
  }
}

// ---- The tick ----------------------------------------------------------------------------------

// An end that a reload has moved into the past takes effect from the last tick, so that the machine
// does not race through all that would have followed.
static void resume(run *r) {
  r->visit = mdi_current_visit(r->lua, r->machine, r->progress);
  if (r->visit.state == NO_STATE) {
    enter(r, 0, r->now);
    return;
  }
  if (r->trace) mdi_trace_visit(r);
  r->now = later(r->now, r->visit.since); // the world may have been rewound without this actor
  r->earliest = earlier(r->context->mixer.last, r->now);
}

static void advance_to_now(run *r) {
  for (double time = -HUGE_VAL; time < r->now;) {
    mdi_charge(r->lua, r->machine->transition_count);
    double due = next_due(r);
    time = due < r->now - INSTANT ? due : r->now;
    while (change_state(r, time)) continue;
    drop_happenings(r, time);
  }
}

static void update_state(run *r) {
  int update = current_state(r)->update;
  if (update == NO_REF) return;
  open_resumed_span(r);
  const mixer *mix = &r->context->mixer;
  int call_count = mix->line.call_count;
  call_if_given(r, update);
  mdi_set_played_tracks(r->lua, r->progress, mdi_tracks_asked_since(mix, call_count));
}

void mdi_run_machine(lua_State *L, machine *m, int state, machine_trace *trace) {
  rules_context *context = context_of(L);
  mdi_push_progress(L, m, state);
  run r = {L, context, m, lua_gettop(L), .now = context->mixer.now, .trace = trace};
  for (int i = 0; i < m->event_count; i++) gather_happenings(&r, &m->events[i]);
  resume(&r);
  advance_to_now(&r);
  update_state(&r);
  if (r.in_span) {
    mdi_mixer_close_span(&context->mixer, HUGE_VAL);
  } else { // most ticks: the scene holds throughout, which spares the mixer its timeline
    mdi_play_visit(L, m, r.visit);
  }
  double due = next_due(&r);
  if (isfinite(due))
    context->mixer.valid_until = earlier(context->mixer.valid_until, just_before(due));
  lua_pop(L, 1);
}
