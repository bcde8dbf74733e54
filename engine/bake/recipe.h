// The choices that a bake makes. Each is a key and a line of text, in a file that the user can
// edit: a bake takes the user's value where there is one, and otherwise guesses and says so here.
#ifndef ENGINE_RECIPE_H
#define ENGINE_RECIPE_H

#include <SDL.h>
#include <stdbool.h>

typedef struct recipe recipe;

// A recipe with no choices of the user's.
recipe *recipe_create(void);
void recipe_free(recipe *self);

// The user's value, or NULL if the bake is to guess. It lasts as long as the recipe. `self` may be
// NULL, here and in recipe_guess, for a lender's rig.
const char *recipe_choice(recipe *self, const char *key);

// Records the guess for a key, to be printed and written. `about` says what the key means, and
// becomes its comment.
void recipe_guess(recipe *self, const char *key, const char *about,
                  SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(4);

// Reports an error at the line that has a key. Its value is false, so that a caller can return it.
bool recipe_refuse(const recipe *self, const char *key, SDL_PRINTF_FORMAT_STRING const char *format,
                   ...) SDL_PRINTF_VARARG_FUNC(3);

#endif
