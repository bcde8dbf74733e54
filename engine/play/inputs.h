// One actor's inputs. Scenarios and keys both write through here, so it is the one place that knows
// every current value.
#ifndef ENGINE_INPUTS_H
#define ENGINE_INPUTS_H

#include <md25/plugin.h>

typedef struct input {
  const md25_input_info *info;
  md25_input handle;
  md25_value_type type; // as in `info`, which a reload frees
  bool given;           // it has been set or signalled, so its default no longer matters
  double number;        // a number; a flag as 0 or 1; how many times an event has happened
  double time;          // when an event last happened
  char text[256];
} input;

typedef void input_observer(void *user, const input *changed);

typedef struct inputs {
  const md25_api *api;
  md25_world *world; // NULL if the actor is elsewhere
  md25_actor actor;
  input *items; // those that the rules declare
  int count;
  input_observer *observer; // optional: told of each new value and each event
  void *observer_user;
} inputs;

void inputs_init(inputs *self, const md25_api *api, md25_world *world, const md25_rules *rules,
                 md25_actor actor);

// Call it after the world has been reloaded. Values are kept by name, but every `input` moves.
void inputs_rebind(inputs *self, const md25_rules *rules);

// Gives an input the value that it had before the actor was reloaded or restored.
void inputs_migrate(inputs *self, input *target, const input *old);

// For an actor that a server runs: the values are only kept. `declared` must outlive them.
void inputs_init_remote(inputs *self, const md25_input_info *declared, int count);
void inputs_free(inputs *self);

// NULL if the rules do not declare it.
input *inputs_find(const inputs *self, const char *name);

// NULL too if it has another type.
input *inputs_find_typed(const inputs *self, const char *name, md25_value_type type);

// Each of these does nothing if `target` is NULL. A flag is set as a number.
void inputs_set_number(inputs *self, input *target, double value);
void inputs_set_text(inputs *self, input *target, const char *value);
void inputs_signal(inputs *self, input *target, double time);

#endif
