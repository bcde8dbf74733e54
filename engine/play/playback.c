#include "play/playback.h"

#include "base/memory.h"
#include "base/number.h"
#include "base/report.h"
#include "base/text.h"
#include "plugins/files/src/name_set.h"
#include "plugins/md25/src/base/text.h"

#include <stdlib.h>
#include <string.h>

static void warn_undeclared(const char *file, const scenario_change *change,
                            const inputs *declared) {
  suggestion nearest = {.wanted = change->name};
  for (int i = 0; i < declared->count; i++) {
    mdi_suggest(&nearest, declared->items[i].info->name);
  }
  char *advice = nearest.close
                     ? text_format("the nearest is \"%s\"", nearest.best)
                     : text_copy(nearest.best ? mdi_advise(&nearest).text : "they take none");
  report(MD25_WARNING, file, change->line, "the rules have no input \"%s\", so it is ignored; %s",
         change->name, advice);
  free(advice);
}

static bool parse_number_or_flag(const char *text, double *value) {
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
  for (int i = 0; i < COUNT_OF(words); i++) {
    if (SDL_strcasecmp(text, words[i]) != 0) continue;
    *value = i % 2;
    return true;
  }
  return number_parse(text, value);
}

// Reads the change's value. Returns NULL if it suits the input, or a message for the caller to
// free.
static char *read_value(playback_action *action) {
  static const char *const kinds[] = {
      [MD25_NUMBER] = "a number", [MD25_FLAG] = "true or false", [MD25_TEXT] = "a word"};
  const scenario_change *change = action->change;
  const char *name = change->name;
  md25_value_type type = action->target->info->type;
  bool bare = !change->value && !change->ramp;

  if (type == MD25_EVENT) {
    return bare ? NULL : text_format("\"%s\" is an event; write its name alone", name);
  }
  if (bare) return text_format("\"%s\" is not an event; write %s= and %s", name, name, kinds[type]);
  if (change->ramp) {
    if (type == MD25_NUMBER) return NULL;
    return text_format("\"%s\" takes %s, so it cannot ramp", name, kinds[type]);
  }
  if (type == MD25_TEXT || parse_number_or_flag(change->value, &action->number)) return NULL;
  return text_format("\"%s\" takes %s, not \"%s\"%s", name, kinds[type], change->value,
                     strchr(change->value, ',') ? "; write decimals with a point" : "");
}

static bool add_action(playback *self, playback_action action, const char *file, bool quiet) {
  char *fault = read_value(&action);
  if (!fault) {
    self->actions[self->count++] = action;
    return true;
  }
  if (!quiet) report(MD25_ERROR, file, action.change->line, "%s", fault);
  free(fault);
  return quiet;
}

static bool match(playback *self, const scenario *source, inputs *targets, bool quiet) {
  enum { MOST_WARNINGS = 100 };
  *self = (playback){.inputs = targets};
  self->actions = allocate((size_t)source->count, sizeof *self->actions);
  self->ramps = allocate((size_t)targets->count, sizeof(const scenario_change *));

  name_set warned = {0};
  bool matched = true;
  for (int i = 0; matched && i < source->count; i++) {
    const scenario_change *change = &source->changes[i];
    playback_action action = {.change = change, .target = inputs_find(targets, change->name)};
    if (action.target) {
      matched = add_action(self, action, source->file, quiet);
    } else if (!quiet && warned.count < MOST_WARNINGS && name_set_add(&warned, change->name)) {
      warn_undeclared(source->file, change, targets);
    }
  }
  name_set_clear(&warned);
  return matched;
}

bool playback_init(playback *self, const scenario *source, inputs *targets) {
  return match(self, source, targets, false);
}

void playback_init_quietly(playback *self, const scenario *source, inputs *targets) {
  match(self, source, targets, true);
}

void playback_restart(playback *self, double origin) {
  self->origin = origin;
  self->next = 0;
  for (int i = 0; i < self->inputs->count; i++) self->ramps[i] = NULL;
}

void playback_free(playback *self) {
  free(self->actions);
  free(self->ramps);
  *self = (playback){0};
}

// Whatever starts later takes over from a ramp that is still running.
static void begin(playback *self, const playback_action *action) {
  const scenario_change *change = action->change;
  input *target = action->target;
  self->ramps[target - self->inputs->items] = change->ramp ? change : NULL;
  if (target->info->type == MD25_EVENT) {
    inputs_signal(self->inputs, target, self->origin + change->start);
  } else if (target->info->type == MD25_TEXT) {
    inputs_set_text(self->inputs, target, change->value);
  } else if (!change->ramp) {
    inputs_set_number(self->inputs, target, action->number);
  }
}

void playback_advance(playback *self, double now) {
  while (self->next < self->count &&
         self->origin + self->actions[self->next].change->start <= now) {
    begin(self, &self->actions[self->next++]);
  }
  for (int i = 0; i < self->inputs->count; i++) {
    const scenario_change *ramp = self->ramps[i];
    if (!ramp) continue;
    double done = SDL_min((now - self->origin - ramp->start) / (ramp->end - ramp->start), 1.0);
    inputs_set_number(self->inputs, &self->inputs->items[i],
                      ramp->from * (1 - done) + ramp->to * done);
    if (done == 1) self->ramps[i] = NULL;
  }
}

void playback_rematch(playback *self, const scenario *source, double now) {
  inputs *targets = self->inputs;
  double origin = self->origin;
  playback_free(self);
  playback_init_quietly(self, source, targets);
  self->origin = origin;

  bool *is_new = allocate((size_t)targets->count, sizeof *is_new);
  for (int i = 0; i < targets->count; i++) is_new[i] = !targets->items[i].given;
  for (; self->next < self->count; self->next++) {
    const playback_action *action = &self->actions[self->next];
    const scenario_change *change = action->change;
    ptrdiff_t index = action->target - targets->items;
    if (origin + change->start > now) break;
    self->ramps[index] = change->ramp && origin + change->end > now ? change : NULL;
    if (is_new[index] && action->target->type != MD25_EVENT) begin(self, action);
  }
  free(is_new);
}

void playback_exclude(playback *self, const name_set *names) {
  int kept = 0;
  for (int i = 0; i < self->count; i++) {
    playback_action action = self->actions[i];
    if (!name_set_has(names, action.change->name)) self->actions[kept++] = action;
  }
  self->count = kept;
}
