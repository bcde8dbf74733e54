#include "workbench/input/prompt.h"

#include "base/number.h"
#include "base/report.h"
#include "base/text.h"
#include "play/playback.h"

#include <stdlib.h>
#include <string.h>

// The text of a key press is queued right behind it.
static void skip_text_of_opening_key(void) {
  SDL_Event next;
  if (SDL_PeepEvents(&next, 1, SDL_PEEKEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) == 1 &&
      next.type == SDL_TEXTINPUT) {
    SDL_PeepEvents(&next, 1, SDL_GETEVENT, SDL_TEXTINPUT, SDL_TEXTINPUT);
  }
}

void prompt_open(prompt *self) {
  *self = (prompt){.open = true};
  skip_text_of_opening_key();
}

void prompt_ask(prompt *self, const char *name, prompt_answer *answer, void *user) {
  prompt_open(self);
  self->answer = answer;
  self->user = user;
  SDL_utf8strlcpy(self->name, name, sizeof self->name);
  self->fixed = (size_t)snprintf(self->text, sizeof self->text, "%s = ", self->name);
}

bool prompt_read_number(const char *name, const char *value, double *number) {
  return number_parse(value + strspn(value, " "), number) ||
         FAIL("prompt", 0, "\"%s\" takes a number such as 1.5, not \"%s\"", name, value);
}

static void apply(const char *text, inputs *targets, double now) {
  char *line = text_format("%.17g %s", now, text);
  scenario typed;
  if (scenario_parse(&typed, "prompt", line, strlen(line))) {
    playback once;
    if (playback_init(&once, &typed, targets)) playback_advance(&once, now);
    playback_free(&once);
  }
  scenario_free(&typed);
  free(line);
}

static void erase_last_character(char *text) {
  const char *last = text;
  for (const char *next = text; *next; text_next(&next)) last = next;
  text[last - text] = '\0';
}

void prompt_handle(prompt *self, const SDL_Event *event, inputs *targets, double now) {
  if (event->type == SDL_TEXTINPUT) {
    size_t length = strlen(self->text);
    SDL_utf8strlcpy(self->text + length, event->text.text, sizeof self->text - length);
  }
  if (event->type != SDL_KEYDOWN) return;
  SDL_Keycode key = event->key.keysym.sym;
  bool entered = (key == SDLK_RETURN || key == SDLK_KP_ENTER) && !event->key.repeat;
  if (key == SDLK_BACKSPACE) erase_last_character(self->text + self->fixed);
  if (entered && self->answer) self->answer(self->user, self->name, self->text + self->fixed);
  if (entered && !self->answer) apply(self->text, targets, now);
  if (entered || key == SDLK_ESCAPE) self->open = false;
}
