// The choices that a bake makes. Each is a key and a line of text, in a file that the user can
// edit: a bake takes the user's value where there is one, and otherwise guesses and says so here.
#ifndef ENGINE_RECIPE_H
#define ENGINE_RECIPE_H

#include "write/bundle.h"

#include <SDL.h>
#include <stdbool.h>

typedef struct recipe recipe;

// A recipe with no choices of the user's.
recipe *recipe_create(void);
void recipe_free(recipe *self);

// Takes the user's choices from a file, if there is one. A guess that is as a bake wrote it is not
// a choice. Returns false after reporting an error.
bool recipe_read(recipe *self, const char *path);

// The user's value, or NULL if the bake is to guess. It lasts as long as the recipe. `self` may be
// NULL, here and in recipe_guess, for a lender's rig.
const char *recipe_choice(recipe *self, const char *key);

// Records the guess for a key, to be printed and written. `about` says what the key means, and
// becomes its comment.
void recipe_guess(recipe *self, const char *key, const char *about,
                  SDL_PRINTF_FORMAT_STRING const char *format, ...) SDL_PRINTF_VARARG_FUNC(4);

// The value of a key that an option sets too: `given` unless that is NULL, else the recipe's, else
// NULL. What an option gave is written down, and so holds for later bakes.
const char *recipe_option(recipe *self, const char *key, const char *about, const char *given);

// Forgets what an option gave for a key in an earlier bake. Returns whether it had given anything.
bool recipe_drop_option(recipe *self, const char *key);

// Reads the user's value as a number within limits, and leaves `value` alone if there is none.
// Returns false after reporting an error.
bool recipe_number(recipe *self, const char *key, float least, float most, float *value);

// Reports an error at the line that has a key. Its value is false, so that a caller can return it.
bool recipe_refuse(const recipe *self, const char *key, SDL_PRINTF_FORMAT_STRING const char *format,
                   ...) SDL_PRINTF_VARARG_FUNC(3);

// Reports each choice whose key the bake has not asked for. Returns whether there are none.
bool recipe_check_keys(const recipe *self);

// Notes every guess and choice on standard error.
void recipe_print(const recipe *self);

// The file's new text: the user's lines and comments, and this bake's guesses.
buffer recipe_text(const recipe *self);

#endif
