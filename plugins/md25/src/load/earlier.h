// For reading wire records that were stored under version 0.1, as in a recorded game. They number
// parts and scenes as that version did, so a character keeps a copy of itself that does too.
#ifndef MD25_LOAD_EARLIER_H
#define MD25_LOAD_EARLIER_H

#include "load/layout.h"

// A copy of a finished character, which shares its parts and models. It is fit only for a receiver.
md25_character *mdi_earlier_character(const layout *found, const md25_character *character);

#endif
