#include "workbench/graph/wording.h"

#include "base/text.h"
#include "plugins/files/src/path.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Adds an item to a list in words. It frees both, and returns the longer list.
static char *join(char *list, char *item) {
  char *longer = text_format("%s%s%s", list, *list ? ", " : "", item);
  free(list);
  free(item);
  return longer;
}

// ---- What a transition is ----------------------------------------------------------------------

static char *list_sources(const machine_chart *chart, const md25_transition *t) {
  char *list = text_copy(t->from_count == 0 ? "no state" : "");
  for (int i = 0; i < t->from_count; i++) list = join(list, text_copy(chart->states[t->from[i]]));
  return list;
}

char *transition_sources(const machine_chart *chart, int index) {
  const md25_transition *t = &chart->transitions[index];
  if (!t->from) return text_copy("any state");
  if (t->from_count <= 2) return list_sources(chart, t);
  return text_format("%s +%d", chart->states[t->from[0]], t->from_count - 1);
}

char *transition_title(const machine_chart *chart, int index) {
  char *sources = transition_sources(chart, index);
  char *title = text_format("%s \u2192 %s", sources, chart->states[chart->transitions[index].to]);
  free(sources);
  return title;
}

static char *condition_term(const char *key, const char *tested) {
  return text_format("%s %s", key, *tested ? tested : "f()");
}

static char *at_term(const md25_transition *t) {
  return t->cue ? text_format("at %s", t->cue) : text_format("at %.3g s", t->seconds);
}

char *transition_label(const machine_chart *chart, int index) {
  const md25_transition *t = &chart->transitions[index];
  if (t->is_after) return text_copy(t->seconds < 0 ? "after" : "timeout");
  if (t->on) return text_format("on %s", t->on);
  if (t->when) return condition_term("when", t->when);
  if (t->unless) return condition_term("unless", t->unless);
  return t->cue || t->seconds >= 0 ? at_term(t) : text_copy("at once");
}

char *transition_terms(const machine_chart *chart, int index) {
  const md25_transition *t = &chart->transitions[index];
  if (t->is_after) return text_copy(t->seconds < 0 ? "after its scene" : "after its timeout");
  char *terms = t->on ? text_format("on %s", t->on) : text_copy("");
  if (t->when) terms = join(terms, condition_term("when", t->when));
  if (t->unless) terms = join(terms, condition_term("unless", t->unless));
  if (t->cue || t->seconds >= 0) terms = join(terms, at_term(t));
  return *terms ? terms : join(terms, text_copy("at once"));
}

char *transition_place(const machine_chart *chart, int index) {
  const md25_transition *t = &chart->transitions[index];
  return t->file ? text_format("%s:%d", path_file_name(t->file), t->line) : text_copy("no line");
}

// ---- What became of it -------------------------------------------------------------------------

char *transition_verdict(const machine_moment *moment, int index) {
  static const char *const words[] = {
      [MD25_NOT_TRIED] = "not tried",     [MD25_NOT_FROM] = "other state",
      [MD25_NO_EVENT] = "no event",       [MD25_TOO_EARLY] = "waiting",
      [MD25_WHEN_FALSE] = "when false",   [MD25_UNLESS_TRUE] = "unless true",
      [MD25_OVERTAKEN] = "another first", [MD25_TAKEN] = "taken"};
  const md25_decision *decision = &moment->decisions[index];
  bool lost = decision->dropped && decision->verdict != MD25_TAKEN;
  return text_copy(lost ? "dropped" : words[decision->verdict]);
}

static char *not_from(const machine_chart *chart, const md25_transition *t, const char *state) {
  if (!t->from) return text_format("the machine was in %s already", state);
  char *sources = list_sources(chart, t);
  char *text = text_format("the machine was in %s, and this leads only from %s", state, sources);
  free(sources);
  return text;
}

static char *too_early(const md25_transition *t, const char *state, double due) {
  if (isinf(due) && t->cue) return text_format("%s never reaches the cue %s", state, t->cue);
  if (isinf(due)) return text_format("the scene of %s never ends", state);
  if (t->is_after) {
    return text_format(t->seconds < 0 ? "the scene of %s ends at %.2f s" : "%s times out at %.2f s",
                       state, due);
  }
  char *point =
      t->cue ? text_format("the cue %s", t->cue) : text_format("%.3g s into %s", t->seconds, state);
  char *text = t->on
                   ? text_format("%s has happened, and waits for %s, at %.2f s", t->on, point, due)
                   : text_format("it waits for %s, at %.2f s", point, due);
  free(point);
  return text;
}

static char *refused(const char *key, const char *tested, bool answer, double value) {
  const char *truth = answer ? "true" : "false";
  if (!*tested) return text_format("its %s function returned %s", key, truth);
  if (value == 0 || value == 1) return text_format("its %s, %s, was %s", key, tested, truth);
  return text_format("its %s, %s, was %g", key, tested, value);
}

static char *overtaken(const machine_chart *chart, const md25_decision *decision) {
  char *title = transition_title(chart, decision->rival);
  char *label = transition_label(chart, decision->rival);
  char *place = transition_place(chart, decision->rival);
  char *text =
      text_format("%s (%s, %s) came first, at %.2f s", title, label, place, decision->time);
  free(title);
  free(label);
  free(place);
  return text;
}

static char *obstacle(const machine_moment *moment, int index) {
  const machine_chart *chart = moment->chart;
  const md25_transition *t = &chart->transitions[index];
  const md25_decision *decision = &moment->decisions[index];
  switch (decision->verdict) {
  case MD25_NOT_FROM:
    return not_from(chart, t, chart->states[decision->state]);
  case MD25_NO_EVENT:
    return text_format("%s did not happen in this tick", t->on);
  case MD25_TOO_EARLY:
    return too_early(t, chart->states[decision->state], decision->time);
  case MD25_WHEN_FALSE:
    return refused("when", t->when, false, decision->value);
  case MD25_UNLESS_TRUE:
    return refused("unless", t->unless, true, decision->value);
  case MD25_OVERTAKEN:
    return overtaken(chart, decision);
  default:
    return text_copy("an error stopped the rules before it was decided");
  }
}

char *transition_reason(const machine_moment *moment, int index) {
  const md25_decision *decision = &moment->decisions[index];
  const char *event = moment->chart->transitions[index].on;
  if (decision->verdict == MD25_TAKEN) {
    return text_format("Taken at %.2f s, from %s.", decision->time,
                       moment->chart->states[decision->state]);
  }
  char *why = obstacle(moment, index);
  char *text = decision->dropped
                   ? text_format("Not taken: %s. Nothing took %s, so it was dropped.", why, event)
                   : text_format("Not taken: %s.", why);
  free(why);
  return text;
}
