#include "play/inputs.h"

#include "base/memory.h"

#include <SDL.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static input at_default(const md25_input_info *info) {
  input item = {
      .info = info, .type = info->type, .number = info->type == MD25_EVENT ? 0 : info->number};
  if (info->text) SDL_utf8strlcpy(item.text, info->text, sizeof item.text);
  return item;
}

void inputs_init(inputs *self, const md25_api *api, md25_world *world, const md25_rules *rules,
                 md25_actor actor) {
  *self = (inputs){.api = api, .world = world, .actor = actor};
  while (api->rules_input(rules, self->count)) self->count++;
  self->items = allocate((size_t)self->count, sizeof *self->items);
  for (int i = 0; i < self->count; i++) {
    self->items[i] = at_default(api->rules_input(rules, i));
    self->items[i].handle = api->world_input(world, self->items[i].info->name);
  }
}

// The plugin has kept the event counts itself, and refuses a value whose type has changed.
void inputs_migrate(inputs *self, input *target, const input *old) {
  if (old->type == MD25_TEXT) {
    inputs_set_text(self, target, old->text);
  } else if (old->type != MD25_EVENT) {
    inputs_set_number(self, target, old->number);
  } else if (target->type == MD25_EVENT) {
    target->given = true;
    target->number = old->number;
    target->time = old->time;
  }
}

void inputs_rebind(inputs *self, const md25_rules *rules) {
  inputs old = *self;
  inputs_init(self, old.api, old.world, rules, old.actor);
  for (input *target = self->items; target < self->items + self->count; target++) {
    for (const input *source = old.items; source < old.items + old.count; source++) {
      if (source->given && source->handle.id == target->handle.id)
        inputs_migrate(self, target, source);
    }
  }
  self->observer = old.observer;
  self->observer_user = old.observer_user;
  inputs_free(&old);
}

void inputs_init_remote(inputs *self, const md25_input_info *declared, int count) {
  *self = (inputs){.items = allocate((size_t)count, sizeof *self->items), .count = count};
  for (int i = 0; i < count; i++) self->items[i] = at_default(&declared[i]);
}

void inputs_free(inputs *self) {
  free(self->items);
  *self = (inputs){0};
}

input *inputs_find(const inputs *self, const char *name) {
  for (int i = 0; i < self->count; i++) {
    if (strcmp(self->items[i].info->name, name) == 0) return &self->items[i];
  }
  return NULL;
}

input *inputs_find_typed(const inputs *self, const char *name, md25_value_type type) {
  input *found = inputs_find(self, name);
  return found && found->info->type == type ? found : NULL;
}

static void notify_observer(const inputs *self, input *target, bool differs) {
  if (self->observer && (differs || !target->given)) self->observer(self->observer_user, target);
  target->given = true;
}

void inputs_set_number(inputs *self, input *target, double value) {
  if (!target || !isfinite(value)) return;
  if (self->world &&
      !self->api->actor_set_number(self->world, self->actor, target->handle, value)) {
    return;
  }
  double before = target->number;
  target->number = target->info->type == MD25_FLAG ? value != 0 : value;
  notify_observer(self, target, target->number != before);
}

void inputs_set_text(inputs *self, input *target, const char *value) {
  if (!target) return;
  if (self->world && !self->api->actor_set_text(self->world, self->actor, target->handle, value)) {
    return;
  }
  bool differs = strcmp(target->text, value) != 0;
  SDL_utf8strlcpy(target->text, value, sizeof target->text);
  notify_observer(self, target, differs);
}

void inputs_signal(inputs *self, input *target, double time) {
  if (!target) return;
  if (self->world && !self->api->actor_signal(self->world, self->actor, target->handle, time))
    return;
  target->number++;
  target->time = time;
  notify_observer(self, target, true);
}
