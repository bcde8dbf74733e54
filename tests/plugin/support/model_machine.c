#include "model_machine.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char model_sidecar[] = "0  8 10 1 s0 // @cue 3 open @cue 6 late\n"
                             "8  6 12 1 s1 // @cue 0 first @cue 2 open\n"
                             "14 4 20 0 s2 // @cue 0 first @cue 1 open\n"
                             "18 9 12 0 s3 // @cue 5 open @cue 8 last\n"
                             "27 3 20 0 s4 // @cue 2 open\n";

static const struct {
  int count, fps, open; // `open` is that cue's pose
  bool loop;
  const char *cues[9]; // by pose
} scenes[] = {{8, 10, 3, true, {[3] = "open", [6] = "late"}},
              {6, 12, 2, true, {[0] = "first", [2] = "open"}},
              {4, 20, 1, false, {[0] = "first", [1] = "open"}},
              {9, 12, 5, false, {[5] = "open", [8] = "last"}},
              {3, 20, 2, false, {[2] = "open"}}};

// ---- Making ------------------------------------------------------------------------------------

static int sometimes(int one_in, int limit) {
  return random_below(one_in) == 0 ? random_below(limit) : NONE;
}

static model_state random_state(int state_count) {
  static const double rates[] = {1, 1, 1, 2, 0.5, -1}, fades[] = {0, 0.1, 0.1, 0.25};
  model_state s = {.timeout = NONE};
  s.scene_count = (random_below(7) + 2) / 3;
  for (int i = 0; i < s.scene_count; i++) s.scenes[i] = random_below(COUNT(scenes));
  s.rate = rates[random_below(COUNT(rates))];
  s.fade = fades[random_below(COUNT(fades))];
  s.after = random_below(4) > 0 ? random_below(state_count) : NONE;
  if (s.after != NONE && (s.scene_count == 0 || random_below(3) == 0))
    s.timeout = (1 + random_below(30)) * BEATS / 20;
  s.has_cue = random_below(2);
  return s;
}

static model_transition random_transition(const model_machine *m, bool with_conditions) {
  model_transition t = {.when = NONE, .unless = NONE};
  t.to = random_below(m->state_count);
  t.on = random_below(4) > 0 ? random_below(2) : NONE;
  t.at_cue = random_below(3) == 0;
  if (with_conditions) t.when = sometimes(2, FLAGS);
  if (with_conditions) t.unless = sometimes(4, FLAGS);
  if (t.at_cue || random_below(4) > 0) t.from = (unsigned)random_below(1 << m->state_count);
  for (int i = 0; i < m->state_count; i++) {
    if ((t.at_cue && m->states[i].scene_count == 0) || (t.on == NONE && i == t.to))
      t.from &= ~(1U << i);
  }
  if (t.from == 0) t.at_cue = false;
  if (t.on == NONE && t.when == NONE && t.unless == NONE && !t.at_cue) t.on = 0;
  return t;
}

model_machine random_machine(bool with_conditions) {
  model_machine m = {.name = 'a', .state = NONE};
  m.state_count = 2 + random_below(MOST_STATES - 1);
  m.transition_count = 1 + random_below(MOST_TRANSITIONS);
  for (int i = 0; i < m.state_count; i++) m.states[i] = random_state(m.state_count);
  while (m.states[0].scene_count == 0) m.states[0] = random_state(m.state_count);
  for (int i = 0; i < m.transition_count; i++)
    m.transitions[i] = random_transition(&m, with_conditions);
  return m;
}

model_machine random_overlay(void) {
  model_machine m = {.name = 'b', .state = NONE, .state_count = 3, .transition_count = 1};
  m.states[0] = (model_state){.rate = 1, .after = NONE, .timeout = NONE};
  for (int i = 1; i < m.state_count; i++) {
    do m.states[i] = random_state(m.state_count);
    while (m.states[i].after == NONE || m.states[i].after == i);
  }
  m.transitions[0] = (model_transition){.to = 1, .on = 2, .when = NONE, .unless = NONE};
  return m;
}

// ---- Writing -----------------------------------------------------------------------------------

static char text[4096];

#define ADD(...) snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__)

static void write_state(const model_machine *m, int index) {
  const model_state *s = &m->states[index];
  ADD("{ name = '%c%d', rate = %g, fade = %g", m->name, index, s->rate, s->fade);
  if (s->scene_count == 1) ADD(", scene = 's%d'", s->scenes[0]);
  if (s->scene_count == 2) ADD(", scene = { 's%d', 's%d' }", s->scenes[0], s->scenes[1]);
  if (s->after != NONE) ADD(", after = '%c%d'", m->name, s->after);
  if (s->timeout != NONE) ADD(", timeout = %g", (double)s->timeout / BEATS);
  if (s->has_cue) ADD(", cue = '%c%d'", m->name, index);
  ADD(" },\n");
}

// f0 is read by name, and f1 by a function.
static void write_condition(const char *key, int flag) {
  if (flag == 0) ADD(", %s = 'f0'", key);
  if (flag == 1) ADD(", %s = function(input) return input.f1 end", key);
}

static void write_transition(const model_machine *m, const model_transition *t) {
  ADD("{ to = '%c%d'", m->name, t->to);
  if (t->from) ADD(", from = {");
  for (int i = 0; i < m->state_count; i++) {
    if (t->from >> i & 1) ADD(" '%c%d',", m->name, i);
  }
  if (t->from) ADD(" }");
  if (t->on != NONE) ADD(", on = 'e%d'", t->on);
  write_condition("when", t->when);
  write_condition("unless", t->unless);
  ADD("%s },\n", t->at_cue ? ", at = 'open'" : "");
}

const char *machine_text(const model_machine *m) {
  text[0] = '\0';
  ADD("{ name = '%c', states = {\n", m->name);
  for (int i = 0; i < m->state_count; i++) write_state(m, i);
  ADD("}, transitions = {\n");
  for (int i = 0; i < m->transition_count; i++) write_transition(m, &m->transitions[i]);
  ADD("} }");
  return text;
}

// ---- Running -----------------------------------------------------------------------------------

static int beats_for(const model_machine *m, int poses) {
  return (int)lround(poses * BEATS / (scenes[m->scene].fps * fabs(m->states[m->state].rate)));
}

static int cue_age(const model_machine *m) {
  int pose = scenes[m->scene].open, count = scenes[m->scene].count;
  if (m->states[m->state].rate > 0) return beats_for(m, pose);
  return beats_for(m, scenes[m->scene].loop ? count - pose : count - 1 - pose);
}

static bool enter(model_machine *m, int state, int time) {
  const model_state *s = &m->states[state];
  m->state = state;
  m->since = time;
  m->visits++;
  m->scene = s->scene_count > 0 ? s->scenes[m->entries[state]++ % s->scene_count] : NONE;
  memset(m->waiting, 0, sizeof m->waiting);
  return true;
}

static bool is_from(const model_machine *m, const model_transition *t) {
  return t->from ? t->from >> m->state & 1 : t->on != NONE || t->to != m->state;
}

static bool holds(const model_machine *m, const model_transition *t, const model_beat *beat) {
  if (!is_from(m, t) || (t->at_cue && beat->time - m->since < cue_age(m))) return false;
  if (t->when != NONE && !beat->flags[t->when]) return false;
  if (t->unless != NONE && beat->flags[t->unless]) return false;
  if (t->on != NONE) return beat->happenings[t->on] > 0 || (t->at_cue && m->waiting[t->on]);
  return beat->is_tick || (t->when == NONE && t->unless == NONE);
}

static int number_of_after(const model_machine *m, int state) {
  int number = m->transition_count;
  for (int i = 0; i < state; i++) number += m->states[i].after != NONE;
  return number;
}

static int length_of_visit(const model_machine *m) {
  const model_state *s = &m->states[m->state];
  return s->timeout != NONE ? s->timeout : beats_for(m, scenes[m->scene].count);
}

bool advance_model(model_machine *m, model_beat *beat) {
  m->taken = NONE;
  if (m->state == NONE) return enter(m, 0, beat->time);
  const model_state *s = &m->states[m->state];
  int age = beat->time - m->since;
  bool is_over = s->after != NONE && age == length_of_visit(m);
  for (const model_transition *t = m->transitions; t < m->transitions + m->transition_count; t++) {
    if ((is_over && !t->at_cue) || !holds(m, t, beat)) continue;
    if (t->on != NONE && !(t->at_cue && m->waiting[t->on])) beat->happenings[t->on]--;
    m->taken = (int)(t - m->transitions);
    return enter(m, t->to, beat->time);
  }
  if (is_over) m->taken = number_of_after(m, m->state);
  if (is_over) return enter(m, s->after, beat->time);
  for (int e = 0; e < EVENTS && m->scene != NONE; e++)
    m->waiting[e] = age < cue_age(m) && (m->waiting[e] || beat->happenings[e] > 0);
  return false;
}

const char *model_cue(const model_machine *m, int time) {
  if (m->state == NONE || m->scene == NONE || (time - m->since) % beats_for(m, 1) != 0) return NULL;
  int played = (time - m->since) / beats_for(m, 1), count = scenes[m->scene].count;
  bool loop = scenes[m->scene].loop;
  if (played >= count && !loop) return NULL;
  int backwards = loop ? count - played % count : count - 1 - played;
  return scenes[m->scene].cues[(m->states[m->state].rate > 0 ? played : backwards) % count];
}

// ---- Explaining --------------------------------------------------------------------------------

static md25_decision explain_transition(const model_machine *m, int index, const model_beat *beat,
                                        int taken) {
  const model_transition *t = &m->transitions[index];
  bool is_over = m->states[m->state].after != NONE && beat->time - m->since == length_of_visit(m);
  bool has_flag = t->when != NONE || t->unless != NONE;
  md25_decision made = {MD25_NOT_TRIED, m->state, .rival = NONE};
  if (!is_from(m, t)) {
    made.verdict = MD25_NOT_FROM;
  } else if (t->on != NONE && !beat->happenings[t->on] && !(t->at_cue && m->waiting[t->on])) {
    made.verdict = MD25_NO_EVENT;
  } else if (index == taken) {
    made = (md25_decision){MD25_TAKEN, m->state, NONE, .time = beat->time};
  } else if ((taken != NONE && taken < index) || (is_over && !t->at_cue) ||
             (t->on == NONE && has_flag && !beat->is_tick)) {
    if (taken != NONE) made = (md25_decision){MD25_OVERTAKEN, m->state, taken, .time = beat->time};
  } else if (t->at_cue && beat->time - m->since < cue_age(m)) {
    made = (md25_decision){MD25_TOO_EARLY, m->state, NONE, .time = m->since + cue_age(m)};
  } else if (t->when != NONE && !beat->flags[t->when]) {
    made.verdict = MD25_WHEN_FALSE;
  } else {
    made = (md25_decision){MD25_UNLESS_TRUE, m->state, NONE, .value = t->unless == 0};
  }
  return made;
}

static md25_decision explain_after(const model_machine *m, int state, int time, int taken) {
  if (state != m->state) return (md25_decision){MD25_NOT_FROM, m->state, .rival = NONE};
  if (taken == number_of_after(m, state))
    return (md25_decision){MD25_TAKEN, state, NONE, .time = time};
  if (taken != NONE) return (md25_decision){MD25_OVERTAKEN, state, taken, .time = time};
  return (md25_decision){MD25_TOO_EARLY, state, NONE, .time = m->since + length_of_visit(m)};
}

// The order of preference is md25_decision's.
static void keep_reason(model_reasons *reasons, int index, md25_decision made, bool has_event) {
  int rank = made.verdict == MD25_TAKEN      ? 3
             : made.verdict == MD25_NO_EVENT ? 1
             : made.verdict != MD25_NOT_FROM ? 2
                                             : 2 * has_event;
  if (made.verdict == MD25_NOT_TRIED || rank < reasons->ranks[index]) return;
  made.dropped = reasons->decisions[index].dropped;
  reasons->decisions[index] = made;
  reasons->ranks[index] = rank;
}

static bool awaits(const model_machine *m, int event) {
  for (const model_transition *t = m->transitions; t < m->transitions + m->transition_count; t++) {
    if (t->on == event && t->at_cue && is_from(m, t) && m->waiting[event]) return true;
  }
  return false;
}

static bool drops(const model_machine *before, const model_machine *after, const model_beat *beat,
                  int event) {
  if (after->taken == NONE)
    return (beat->happenings[event] > 0 || awaits(before, event)) && !awaits(after, event);
  const model_transition *t =
      after->taken < after->transition_count ? &after->transitions[after->taken] : NULL;
  return awaits(before, event) && !(t && t->on == event && t->at_cue);
}

bool advance_and_explain(model_machine *m, model_beat *beat, model_reasons *reasons) {
  const model_machine before = *m;
  const model_beat given = *beat;
  bool changed = advance_model(m, beat);
  if (before.state == NONE) return changed;
  if (reasons->count == 0 || changed) reasons->taken = m->taken;
  reasons->count = number_of_after(m, m->state_count);
  for (int i = 0; i < m->transition_count; i++) {
    int on = m->transitions[i].on;
    keep_reason(reasons, i, explain_transition(&before, i, &given, m->taken),
                on != NONE && given.happenings[on] > 0);
    if (on != NONE && drops(&before, m, &given, on)) reasons->decisions[i].dropped = true;
  }
  for (int i = 0; i < m->state_count; i++) {
    if (m->states[i].after == NONE) continue;
    keep_reason(reasons, number_of_after(m, i), explain_after(&before, i, given.time, m->taken),
                false);
  }
  return changed;
}
