// Guessing where a player's head comes off.
#ifndef ENGINE_SPLIT_NECK_H
#define ENGINE_SPLIT_NECK_H

#include "split/body/anatomy.h"

// Sets `neck` in an anatomy that has its waist. Returns false if no cut looks like a neck.
bool neck_guess(anatomy *self);

#endif
