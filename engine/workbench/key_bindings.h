// A key for each input that the player does not work: the usual ones for the stock inputs, and a
// free one for each that other rules add. Keys are places on the keyboard, whatever its layout.
#ifndef ENGINE_KEY_BINDINGS_H
#define ENGINE_KEY_BINDINGS_H

#include "play/controller.h"

#define PAUSE_KEY SDL_SCANCODE_P // the one letter that the workbench keeps for itself

typedef struct binding {
  SDL_Scancode key; // SDL_SCANCODE_UNKNOWN if the keys ran out
  input *target;
  const char *value; // a text that the key sets outright; otherwise NULL
} binding;

typedef struct bindings {
  inputs *inputs;
  binding *items;
  int count;
} bindings;

void bindings_init(bindings *self, const controller *mover);
void bindings_free(bindings *self);

// NULL if the key does nothing.
const binding *bindings_find(const bindings *self, SDL_Scancode key);

// Whether the key asks for a value, in place of being pressed.
bool binding_needs_typing(const binding *bound);

// Signals an event, flips a flag or sets a text.
void bindings_press(const bindings *self, const binding *pressed, double now);

// What is printed on the key in this place. Valid until the next call.
const char *bindings_key_name(SDL_Scancode key);

#endif
