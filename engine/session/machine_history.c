#include "session/machine_history.h"

#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// ---- Charts ------------------------------------------------------------------------------------

static char *copy_if_given(const char *text) {
  return text ? text_copy(text) : NULL;
}

static bool same_text(const char *a, const char *b) {
  return a && b ? strcmp(a, b) == 0 : a == b;
}

static md25_transition copy_transition(md25_transition t) {
  t.decision = (md25_decision){0};
  if (t.from) {
    int *from = allocate((size_t)t.from_count + 1, sizeof *from);
    t.from = memcpy(from, t.from, (size_t)t.from_count * sizeof *from);
  }
  const char **texts[] = {&t.file, &t.on, &t.when, &t.unless, &t.cue};
  for (int i = 0; i < COUNT_OF(texts); i++) *texts[i] = copy_if_given(*texts[i]);
  return t;
}

static bool same_transition(const md25_transition *a, const md25_transition *b) {
  if (a->from_count != b->from_count || !a->from != !b->from) return false;
  if (a->from && memcmp(a->from, b->from, (size_t)a->from_count * sizeof *a->from) != 0)
    return false;
  return a->line == b->line && a->to == b->to && a->seconds == b->seconds &&
         a->is_after == b->is_after && same_text(a->file, b->file) && same_text(a->on, b->on) &&
         same_text(a->when, b->when) && same_text(a->unless, b->unless) &&
         same_text(a->cue, b->cue);
}

static machine_chart *copy_chart(const md25_machine_report *report) {
  static uint64_t charts_made;
  machine_chart *self = allocate(1, sizeof *self);
  *self = (machine_chart){.serial = ++charts_made,
                          .name = text_copy(report->name),
                          .states = allocate((size_t)report->state_count, sizeof(char *)),
                          .transitions =
                              allocate((size_t)report->transition_count, sizeof(md25_transition)),
                          .state_count = report->state_count,
                          .transition_count = report->transition_count};
  for (int i = 0; i < self->state_count; i++) self->states[i] = text_copy(report->states[i]);
  for (int i = 0; i < self->transition_count; i++)
    self->transitions[i] = copy_transition(*report->transitions[i]);
  return self;
}

static bool same_chart(const machine_chart *self, const md25_machine_report *report) {
  bool same = self->state_count == report->state_count &&
              self->transition_count == report->transition_count;
  for (int i = 0; same && i < self->state_count; i++)
    same = same_text(self->states[i], report->states[i]);
  for (int i = 0; same && i < self->transition_count; i++)
    same = same_transition(&self->transitions[i], report->transitions[i]);
  return same;
}

static void release_chart(machine_chart *self) {
  if (--self->users > 0) return;
  for (int i = 0; i < self->transition_count; i++) {
    const md25_transition *t = &self->transitions[i];
    const void *owned[] = {t->from, t->file, t->on, t->when, t->unless, t->cue};
    for (int k = 0; k < COUNT_OF(owned); k++) free((void *)owned[k]);
  }
  for (int i = 0; i < self->state_count; i++) free(self->states[i]);
  free(self->transitions);
  free(self->states);
  free(self->name);
  free(self);
}

// ---- Moments -----------------------------------------------------------------------------------

static bool same_decision(const md25_decision *a, const md25_decision *b) {
  return a->verdict == b->verdict && a->state == b->state && a->rival == b->rival &&
         a->dropped == b->dropped && a->time == b->time && a->value == b->value;
}

static bool same_moment(const machine_moment *self, const md25_machine_report *report) {
  bool same =
      self->state == report->state && self->since == report->since && self->taken == report->taken;
  for (int i = 0; same && i < report->transition_count; i++)
    same = same_decision(&self->decisions[i], &report->transitions[i]->decision);
  return same;
}

// `before` is the machine of that name in the tick before, or NULL.
static machine_moment *copy_moment(const md25_machine_report *report, machine_moment *before) {
  if (before && !same_chart(before->chart, report)) before = NULL;
  if (before && same_moment(before, report)) {
    before->users++;
    return before;
  }
  size_t size = (size_t)report->transition_count * sizeof(md25_decision);
  machine_moment *self = allocate(1, sizeof *self + size);
  *self = (machine_moment){.users = 1,
                           .chart = before ? before->chart : copy_chart(report),
                           .state = report->state,
                           .taken = report->taken,
                           .since = report->since,
                           .last = before ? before->last : -1,
                           .last_from = before ? before->last_from : -1};
  self->chart->users++;
  for (int i = 0; i < report->transition_count; i++)
    self->decisions[i] = report->transitions[i]->decision;
  if (self->taken >= 0) {
    self->last = self->taken;
    self->last_from = self->decisions[self->taken].state;
  }
  return self;
}

const char *machine_dropped_event(const machine_moment *self) {
  for (int i = 0; i < self->chart->transition_count; i++) {
    if (self->decisions[i].dropped) return self->chart->transitions[i].on;
  }
  return NULL;
}

bool machine_is_eventful(const machine_moment *self) {
  return self->taken >= 0 || machine_dropped_event(self);
}

// ---- Lists -------------------------------------------------------------------------------------

static machine_moment *find(const machine_list *self, const char *name) {
  for (int i = 0; i < self->count; i++) {
    if (strcmp(self->items[i]->chart->name, name) == 0) return self->items[i];
  }
  return NULL;
}

const machine_moment *machine_list_find(const machine_list *self, const char *name) {
  return find(self, name);
}

machine_list machine_list_capture(const simulation *local, const machine_list *before) {
  machine_list self = {0};
  const md25_machine_report *report;
  while ((report = local->api->actor_machine(local->world, local->actor, self.count))) {
    self.items = grow_array(self.items, self.count, sizeof(machine_moment *));
    self.items[self.count++] = copy_moment(report, find(before, report->name));
  }
  return self;
}

void machine_list_free(machine_list *self) {
  for (int i = 0; i < self->count; i++) {
    if (--self->items[i]->users > 0) continue;
    release_chart(self->items[i]->chart);
    free(self->items[i]);
  }
  free(self->items);
  *self = (machine_list){0};
}

bool machine_list_is_eventful(const machine_list *self) {
  for (int i = 0; i < self->count; i++) {
    if (machine_is_eventful(self->items[i])) return true;
  }
  return false;
}
