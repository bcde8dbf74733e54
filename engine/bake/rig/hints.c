#include "bake/rig/hints.h"

#include "base/memory.h"

#include <SDL.h>
#include <stdbool.h>
#include <string.h>

static const struct {
  unsigned hints;
  const char *words;
} vocabulary[] = {
    {HINT_LEFT, "left l"},
    {HINT_RIGHT, "right r"},
    {HINT_ARM, "arm clavicle"},
    {HINT_ARM | HINT_UPPER, "upperarm uparm"},
    {HINT_ARM | HINT_LOWER, "forearm lowerarm elbow"},
    {HINT_ARM | HINT_END, "hand wrist"},
    {HINT_LEG, "leg"},
    {HINT_LEG | HINT_UPPER, "thigh upperleg upleg"},
    {HINT_LEG | HINT_LOWER, "shin calf lowerleg knee"},
    {HINT_LEG | HINT_END, "foot ankle"},
    {HINT_HEAD, "head"},
    {HINT_PELVIS, "hips pelvis"},
    {HINT_EXTRA, "wing tail cape cloak coat skirt hair ear horn antenna hat helmet backpack"},
    {HINT_EXTRA, "twist roll end nub"},
    {HINT_CONTROL, "ik pole target control ctrl"},
    {HINT_PROP, "weapon gun pistol rifle shotgun blaster bow crossbow sword knife dagger axe"},
    {HINT_PROP, "hammer mace club spear staff wand shield torch"},
};

// Whether a word starts at `at`, or one ends there: "LeftUpLeg.001" has three.
static bool is_word_edge(const char *name, const char *at) {
  if (at == name || !SDL_isalpha(at[-1]) || !SDL_isalpha(at[0])) return true;
  return SDL_isupper(at[0]) && (SDL_islower(at[-1]) || SDL_islower(at[1]));
}

// Whether a name has a word at `at`, perhaps written as two, as in "upper_arm".
static bool has_word_at(const char *name, const char *at, const char *word, size_t length) {
  for (size_t i = 0; i < length; i++, at++) {
    if (i > 0 && *at && !SDL_isalnum(*at)) at++;
    if (SDL_tolower(*at) != word[i]) return false;
  }
  return is_word_edge(name, at);
}

static bool has_any_at(const char *name, const char *at, const char *words) {
  while (*words) {
    size_t length = strcspn(words, " ");
    if (has_word_at(name, at, words, length)) return true;
    words += length + strspn(words + length, " ");
  }
  return false;
}

unsigned name_hints(const char *name) {
  unsigned hints = 0;
  for (const char *at = name; *at; at++) {
    if (!SDL_isalpha(*at) || !is_word_edge(name, at)) continue;
    for (int i = 0; i < COUNT_OF(vocabulary); i++) {
      if (has_any_at(name, at, vocabulary[i].words)) hints |= vocabulary[i].hints;
    }
  }
  return hints;
}
