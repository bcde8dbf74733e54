// A character as version 0.1 saw the same files. Its wire records number parts and scenes that way.
#ifndef MD25_LOAD_EARLIER_H
#define MD25_LOAD_EARLIER_H

#include "load/layout.h"

// A copy of a finished character, which shares its parts and models. It is fit only for a receiver.
md25_character *mdi_earlier_character(const layout *found, const md25_character *character);

#endif
