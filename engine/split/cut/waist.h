// Guessing where a classic player's waist is.
#ifndef ENGINE_SPLIT_WAIST_H
#define ENGINE_SPLIT_WAIST_H

#include "split/body/anatomy.h"

// Fills in the waist of an anatomy that has its landmarks. Returns NULL, or why it has none.
const char *waist_guess(anatomy *self);

#endif
