// A line on which to type inputs as a scenario writes them, such as "weapon=railgun fire", or
// the value of one input or setting.
#ifndef ENGINE_PROMPT_H
#define ENGINE_PROMPT_H

#include "play/inputs.h"

#include <SDL.h>

typedef void prompt_answer(void *user, const char *name, const char *value);

// A zeroed one is closed.
typedef struct prompt {
  bool open;
  char text[512];

  // Only while it asks for one value.
  prompt_answer *answer;
  void *user;
  char name[256];
  size_t fixed; // how much of `text` is the question
} prompt;

// Call it as a key press or a click is handled, with SDL's text input on.
void prompt_open(prompt *self);

// The same, for one value, which is given to `answer` just as it was typed.
void prompt_ask(prompt *self, const char *name, prompt_answer *answer, void *user);

// Reads an answer as a number. Returns false after reporting that it is none.
bool prompt_read_number(const char *name, const char *value, double *number);

// Takes a key or some text while the prompt is open. Enter applies the line at `now`; a mistake in
// it is reported as a scenario's would be.
void prompt_handle(prompt *self, const SDL_Event *event, inputs *targets, double now);

#endif
