// Does with what has loaded all that a host would, so that a reader's bad result shows itself.
#ifndef FUZZ_EXERCISE_H
#define FUZZ_EXERCISE_H

#include "target.h"

// Each loads a character, plays it, and returns false if either gave an error. The first plays
// scenes by number on the part "body", and the second runs the character's own rules.
bool use_model(const char *path);
bool use_character(const char *path);

// One of each kind of part: a skeletal "body", a mask "top", a vertex "gun", and first-person
// "hands".
md25_character *load_mixed_character(void);

void use_pose(const md25_pose *pose);
void use_shape(const md25_shape *shape, const float matrix[16]); // NULL is an empty one

// Reads every byte, for a sanitizer to check.
void touch(const void *bytes, size_t size);
void touch_text(const char *text); // NULL is ignored

#endif
