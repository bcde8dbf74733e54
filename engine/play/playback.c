#include "play/playback.h"

#include "base/memory.h"
#include "base/name_set.h"
#include "base/number.h"
#include "base/report.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

static void warn_undeclared(const char *file, const scenario_change *change,
                            const inputs *declared) {
  nearest_name nearest = {.word = change->name};
  for (int i = 0; i < declared->count; i++) {
    nearest_name_offer(&nearest, declared->items[i].info->name);
  }
  char *advice = nearest.best ? text_format("the nearest is \"%s\"", nearest.best)
                              : text_copy("they take none");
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

static bool check_type(const char *file, playback_action *action) {
  static const char *const kinds[] = {
      [MD25_NUMBER] = "a number", [MD25_FLAG] = "true or false", [MD25_TEXT] = "a word"};
  const scenario_change *change = action->change;
  const char *name = change->name;
  md25_input_type type = action->target->info->type;
  bool bare = !change->value && !change->ramp;

  if (type == MD25_EVENT) {
    return bare || FAIL(file, change->line, "\"%s\" is an event; write its name alone", name);
  }
  if (bare) {
    return FAIL(file, change->line, "\"%s\" is not an event; write %s= and %s", name, name,
                kinds[type]);
  }
  if (change->ramp) {
    return type == MD25_NUMBER ||
           FAIL(file, change->line, "\"%s\" takes %s, so it cannot ramp", name, kinds[type]);
  }
  if (type == MD25_TEXT || parse_number_or_flag(change->value, &action->number)) return true;
  return FAIL(file, change->line, "\"%s\" takes %s, not \"%s\"%s", name, kinds[type], change->value,
              strchr(change->value, ',') ? "; write decimals with a point" : "");
}

bool playback_init(playback *self, const scenario *source, inputs *targets) {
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
      matched = check_type(source->file, &action);
      self->actions[self->count++] = action;
    } else if (warned.count < MOST_WARNINGS && name_set_add(&warned, change->name)) {
      warn_undeclared(source->file, change, targets);
    }
  }
  name_set_clear(&warned);
  return matched;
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
    inputs_signal(self->inputs, target, change->start);
  } else if (target->info->type == MD25_TEXT) {
    inputs_set_text(self->inputs, target, change->value);
  } else if (!change->ramp) {
    inputs_set_number(self->inputs, target, action->number);
  }
}

void playback_advance(playback *self, double now) {
  while (self->next < self->count && self->actions[self->next].change->start <= now) {
    begin(self, &self->actions[self->next++]);
  }
  for (int i = 0; i < self->inputs->count; i++) {
    const scenario_change *ramp = self->ramps[i];
    if (!ramp) continue;
    double done = SDL_min((now - ramp->start) / (ramp->end - ramp->start), 1.0);
    inputs_set_number(self->inputs, &self->inputs->items[i],
                      ramp->from * (1 - done) + ramp->to * done);
    if (done == 1) self->ramps[i] = NULL;
  }
}
