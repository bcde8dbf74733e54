#include "workbench/prompt.h"

#include "base/text.h"
#include "play/playback.h"

#include <stdlib.h>
#include <string.h>

void prompt_open(prompt *self, const char *name) {
  *self = (prompt){.open = true};
  if (name) snprintf(self->text, sizeof self->text, "%s=", name);
  SDL_StartTextInput();
}

static void close_prompt(prompt *self) {
  self->open = false;
  SDL_StopTextInput();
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
  if (key == SDLK_BACKSPACE) erase_last_character(self->text);
  if (entered) apply(self->text, targets, now);
  if (entered || key == SDLK_ESCAPE) close_prompt(self);
}
