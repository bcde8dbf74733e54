// A line on which to type inputs as a scenario writes them, such as "weapon=railgun fire".
#ifndef ENGINE_PROMPT_H
#define ENGINE_PROMPT_H

#include "play/inputs.h"

#include <SDL.h>

// A zeroed one is closed.
typedef struct prompt {
  bool open;
  char text[256];
} prompt;

// Call it as a key press or a click is handled, with SDL's text input on. With a name, the line
// starts as "name=".
void prompt_open(prompt *self, const char *name);

// Takes a key or some text while the prompt is open. Enter applies the line at `now`; a mistake in
// it is reported as a scenario's would be.
void prompt_handle(prompt *self, const SDL_Event *event, inputs *targets, double now);

#endif
