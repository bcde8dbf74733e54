// Telling what a clip is for from its name.
//
// A name is taken as lower-case words: "Armature|2H_RangedShoot01" is "2 h ranged shoot 01". A
// pattern is words that must all be there, in any order. "run*" is any word that starts so,
// "left|l" is either, and "-back*" must not be there.
#ifndef ENGINE_CLIP_NAMES_H
#define ENGINE_CLIP_NAMES_H

#include <stdbool.h>

enum { CLIP_NO_MATCH = 1 << 30, CLIP_WEAK_MATCH = 1 << 20 };

// A use for a clip. Patterns are separated by commas, the best first; any list may be NULL.
typedef struct clip_role {
  const char *name;  // in the recipe's keys
  const char *about; // for the recipe's comment: "running forwards"
  const char *good;
  const char *weak;  // for want of a good match in any file
  const char *never; // these rule a clip out
} clip_role;

// The words of a name, separated by spaces, without those that exporters add. Free the result.
char *clip_words(const char *name);

// Lower is better: by the first pattern that fits, and then by how few words there are. A weak
// match is CLIP_WEAK_MATCH or more.
int clip_rank(const clip_role *role, const char *words);

#endif
