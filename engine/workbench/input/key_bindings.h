// A key for each input that the controller does not set: the usual ones for the stock inputs, and a
// free one for each that other rules add. Keys are places on the keyboard, whatever its layout.
#ifndef ENGINE_KEY_BINDINGS_H
#define ENGINE_KEY_BINDINGS_H

#include "movement/controller.h"

// Whether the window uses a key for something else.
typedef bool key_filter(SDL_Scancode key);

typedef struct key_binding {
  SDL_Scancode key; // SDL_SCANCODE_UNKNOWN if the keys ran out
  input *target;
  const char *value; // a text that the key sets outright; otherwise NULL
} key_binding;

typedef struct key_bindings {
  const controller *movement;
  inputs *inputs;
  key_filter *is_reserved;
  key_binding *items;
  int count;
} key_bindings;

void key_bindings_init(key_bindings *self, const controller *movement, key_filter *is_reserved);
void key_bindings_free(key_bindings *self);

// NULL if the key does nothing.
const key_binding *key_bindings_find(const key_bindings *self, SDL_Scancode key);

// Whether the key opens the prompt for a value, where others act at once.
bool key_binding_needs_typing(const key_binding *bound);

// Signals an event, flips a flag or sets a text.
void key_bindings_press(const key_bindings *self, const key_binding *pressed, double now);

// What is printed on the key in this place. Valid until the next call.
const char *key_name(SDL_Scancode key);

// The event that F and the mouse signal: a player's "fire" or a monster's "attack".
const char *key_bindings_trigger(const controller *movement);

#endif
